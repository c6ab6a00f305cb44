"""Links that stop mail without signing in. They never expire: old mails must still work."""

from django.conf import settings
from django.core import signing
from django.urls import reverse

from accounts.models import MailMode, User

from .models import OptOut

SALT = "unsubscribe"


def link(user: User | None, address: str) -> str:
    token = signing.Signer(salt=SALT).sign_object(user.pk if user else address)
    return f"{settings.SITE_URL}{reverse('unsubscribe', args=[token])}"


def read(token: str) -> int | str:
    """The user's id, or a stranger's address. Raises BadSignature."""
    who: int | str = signing.Signer(salt=SALT).unsign_object(token)
    return who


def stop_mail(who: int | str) -> None:
    if isinstance(who, int):
        User.objects.filter(pk=who).update(mail_mode=MailMode.NONE)
    else:
        OptOut.objects.get_or_create(address=who)
