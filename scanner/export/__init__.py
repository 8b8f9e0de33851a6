"""Many puzzles of a collection at once: as a booklet to print, or in one of the text formats."""
