"""The web server: starting it, and what stands between a connection and a view."""
