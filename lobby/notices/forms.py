from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.translation import gettext_lazy as _

from .transports import push

BAD_KEY = _("This browser gave a key that cannot be used.")


def decode(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=1000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}={0,2}$", error_messages={"invalid": BAD_KEY})

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not push.is_known_service(endpoint):
            raise forms.ValidationError(_("This site does not know this browser's push service."))
        return endpoint

    def clean_p256dh(self) -> str:
        key: str = self.cleaned_data["p256dh"]
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(key))
        except ValueError:
            raise forms.ValidationError(BAD_KEY) from None
        return key
