"""Measurements of speed, memory and accuracy. Run one as ``python -m benchmarks.NAME``."""
