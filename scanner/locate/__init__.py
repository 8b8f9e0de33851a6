"""Page -> Lattice: finds every grid in a picture, however it is tilted or curled."""

from scanner.locate.search import SEARCH_SIZE, Search, survey

__all__ = ["SEARCH_SIZE", "Search", "survey"]
