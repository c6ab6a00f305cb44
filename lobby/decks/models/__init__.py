from .decks import Card, Contributor, Deck, Edition, Quota, Starter
from .pictures import Picture
from .uploads import QueuedImport, UploadPart

__all__ = [
    "Card",
    "Contributor",
    "Deck",
    "Edition",
    "Picture",
    "QueuedImport",
    "Quota",
    "Starter",
    "UploadPart",
]
