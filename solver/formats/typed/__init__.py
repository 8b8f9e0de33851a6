"""Plain text as people type it: a heading, a grid in one of several notations, then walls and marks."""
