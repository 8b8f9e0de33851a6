"""Files in and out: pictures, PDFs and puzzle text are opened by content, and outputs are written whole."""
