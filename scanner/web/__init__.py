"""The web page and the JSON API of `shadescan serve`. They need the extra `web`."""
