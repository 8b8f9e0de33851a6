"""Seeded puzzles, printed pages and simulated photos of them, with their truth."""
