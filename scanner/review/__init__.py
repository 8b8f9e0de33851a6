"""The collection in the browser: a server on this computer, whose page edits, confirms and rejects entries."""
