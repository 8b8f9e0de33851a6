"""A package, so that workers import these helpers and not the `tests` that some libraries install."""
