"""The trained networks, installed as `scanner.weights`."""
