"""The site: the web page with the core in a Web Worker, as static files. `python -m phone` builds it."""
