"""Whether a visitor who gives a name is someone whom the site knows already."""

from allauth.account.models import EmailAddress

from accounts import guests
from accounts.models import User
from lobby.games.player_names import likeness
from lobby.games.table import Table

from .practice import UNNAMED


def may_be_someone_else(guest: User, name: str) -> bool:
    """Whether a new name on a guest's device may be a new person on a shared one."""
    is_renamed = guest.name != str(UNNAMED) and likeness(name) != likeness(guest.name)
    return is_renamed and guests.is_attached(guest)


def may_have_a_seat(table: Table, name: str, address: str) -> bool:
    """Whether a guest with this name or this address is here already."""
    seated = [seat.user for seat in table.all_seats if seat.user and not seat.removed]
    if any(user.is_guest and likeness(user.name) == likeness(name) for user in seated):
        return True
    return bool(EmailAddress.objects.filter(user__in=seated, user__email=None, email=address))
