"""The files that decks are made of, as people save them. Nothing here touches the database."""
