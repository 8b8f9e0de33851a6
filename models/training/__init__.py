"""Trains the networks from the sample generator: `python -m models.training`."""
