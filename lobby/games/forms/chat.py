"""The form for a chat message."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.fields import ProseField

CHAT_LIMIT = 500


class ChatForm(forms.Form):
    message = ProseField(
        max_length=CHAT_LIMIT, error_messages={"required": _("Type a message first.")}
    )
    reply_to = forms.IntegerField(required=False)
