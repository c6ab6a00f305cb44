"""Cards that are only a word: reading lists of them, and typesetting them."""
