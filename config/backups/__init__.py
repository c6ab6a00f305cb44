"""A backup is a zip file: a SQLite database, the uploads, the secret key, and a list of them."""
