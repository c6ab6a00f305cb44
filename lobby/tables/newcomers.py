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


def users_at(table: Table) -> list[User]:
    return [seat.user for seat in table.all_seats if seat.user and not seat.removed]


def may_have_a_seat(table: Table, name: str, address: str) -> bool:
    return may_be_among(users_at(table), name, address)


def may_be_among(seated: list[User], name: str, address: str) -> bool:
    """Whether one of these is a guest with this name or this address."""
    if any(user.is_guest and likeness(user.name) == likeness(name) for user in seated):
        return True
    return bool(EmailAddress.objects.filter(user__in=seated, user__email=None, email=address))
