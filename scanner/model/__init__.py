"""The values that pass between the stages. Nothing here opens a file or runs a network."""
