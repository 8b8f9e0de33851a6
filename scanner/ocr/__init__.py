"""Tesseract, where it is installed: a second opinion on numbers, and the captions beside grids."""
