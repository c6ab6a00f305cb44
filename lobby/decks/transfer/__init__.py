"""Importing and exporting decks, and the file formats that they come in."""
