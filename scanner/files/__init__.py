"""Files in and out: pictures, PDFs and puzzle text are opened by content, and outputs are written whole."""

import logging

logging.getLogger(__name__).addHandler(logging.NullHandler())  # Only the command line prints warnings.
