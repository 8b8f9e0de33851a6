"""Lattice -> Reading: the walls, numbers and marks of one grid, as probabilities."""
