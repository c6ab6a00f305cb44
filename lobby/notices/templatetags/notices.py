from django import template
from django.http import HttpRequest

from lobby.notices.models import PushSubscription

from .. import reach
from ..transports import push

register = template.Library()
register.simple_tag(push.public_key, name="push_key")
register.filter("unconfirmed_address", reach.unconfirmed_address)


@register.filter
def is_subscribed(request: HttpRequest) -> bool:
    return PushSubscription.objects.filter(session=request.session.session_key).exists()
