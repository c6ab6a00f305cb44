"""Players' own decks: their quotas, their changing hands, and their owner's account."""
