"""The hints of Heyawake."""
