from django.core.management import CommandError

from accounts.models import User


def owner_id_of(email: str | None) -> int | None:
    """The account that `--owner` names. Without that option, a deck is the site's."""
    if email is None:
        return None
    if not (owner := User.objects.filter(email=email.lower()).first()):
        raise CommandError(f"No account has the address {email}.")
    return owner.pk
