"""The web pages and the JSON service. Only `export` works without the extra `web`."""
