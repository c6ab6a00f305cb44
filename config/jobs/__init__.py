"""The site's recurring work."""
