"""Released names of `accounts` that the site no longer uses."""

#: For subclasses of UserAdmin that extend the list. Groups themselves are now checkboxes.
FILTER_HORIZONTAL = ["groups"]
