"""Batches: a shelf of scans becomes a folder of results, which later runs and corrections keep up to date.

The parent process plans and publishes, and loads no picture library. Only `tasks`, and what it imports,
runs in the workers.
"""
