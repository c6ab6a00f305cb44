"""A stored picture. Its name alone says where it is kept, and whether anyone may open it."""

import re

from django.conf import settings
from django.db import models
from django.urls import reverse

#: A hash of the content, and the owner's id. The public route cannot match such a name.
PRIVATE_NAME = r"[0-9a-f]{32}-[0-9]{1,19}\.[a-z]{3,4}"
PUBLIC_FOLDER, PRIVATE_FOLDER = FOLDERS = ("cards", "private")


def is_private(name: str) -> bool:
    return re.fullmatch(PRIVATE_NAME, name) is not None


def path_of(name: str) -> str:
    return f"{PRIVATE_FOLDER if is_private(name) else PUBLIC_FOLDER}/{name}"


class Picture(models.Model):
    """An immutable file, named by its content. Two owners never share one."""

    name = models.CharField(max_length=80, unique=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="pictures"
    )
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    #: In bytes, for its owner's quota. It is 0 for a picture from before there were owners.
    size = models.PositiveIntegerField(default=0, db_default=0)
    #: The digest of the upload that it was made from, so that none is converted twice.
    source = models.CharField(max_length=64, blank=True, db_index=True)
    #: A few pixels, by which copies of another size or format are noticed.
    likeness = models.BinaryField(default=b"")
    used_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return path_of(self.name)

    @property
    def url(self) -> str:
        """Its public address or, if it is private, the one that only its owner can open."""
        return reverse("own_picture" if is_private(self.name) else "picture", args=[self.name])
