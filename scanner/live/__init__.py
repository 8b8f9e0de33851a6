"""The viewfinder: from a camera's frames to advice, and to one reading that several frames have made."""
