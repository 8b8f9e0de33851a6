"""Stands in for PySAT, whose one binary holds solvers that not everyone may host."""
