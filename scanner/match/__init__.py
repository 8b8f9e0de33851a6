"""Matching across pages and files: a printed answer to its puzzle, and a reprint to its first printing.

It works on plain values, so that a batch can match what its records hold without loading NumPy.
"""
