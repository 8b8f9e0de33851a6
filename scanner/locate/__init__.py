"""Page -> Lattice: finds every grid in a picture, however it is tilted or curled."""

from scanner.locate.search import Search, survey

__all__ = ["Search", "survey"]
