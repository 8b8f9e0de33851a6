"""The packages. pyproject.toml holds all else, but cannot both find packages and add one from another folder."""

from setuptools import find_namespace_packages, setup

setup(packages=[*find_namespace_packages(include=["scanner*", "solver*"]), "scanner.weights"])
