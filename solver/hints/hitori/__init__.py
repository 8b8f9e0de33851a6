"""The hints of Hitori."""
