from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .fields import LineField, known_zone, time_zones
from .http.confirmations import ConfirmationForm
from .models import NAME_LIMIT, User
from .portraits import PORTRAITS
from .signin import addresses

LONGEST_NIGHT = timedelta(hours=16)
LONGEST_HOLIDAY = timedelta(days=365)


class NameForm(forms.Form):
    name = LineField(
        label=_("Your name"),
        help_text=_("What the other players call you. Up to 40 characters."),
        max_length=NAME_LIMIT,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))

    def clean_time_zone(self) -> str:
        return known_zone(self.cleaned_data["time_zone"])


class SignupExtras(NameForm):
    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.time_zone = self.cleaned_data["time_zone"]
        user.save()


class AddressForm(forms.Form):
    email = forms.EmailField(
        label=_("New address"),
        help_text=_("The other players never see it."),
        max_length=addresses.LONGEST,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self.user = user
        if user.is_guest:
            self.fields["email"].label = _("Your address")

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"].lower()
        if address == self.user.email and self.user.email_is_confirmed:
            raise forms.ValidationError(_("That is your address already."))
        addresses.check_free(address, besides=self.user.pk)
        return address


def time_input() -> forms.TimeInput:
    return forms.TimeInput({"type": "time"}, format="%H:%M")


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
    )

    class Meta:
        model = User
        fields = ["name", "time_zone", "mail_mode", "digest_time", "quiet_from", "quiet_until"]
        field_classes = {"name": LineField}
        labels = {"quiet_from": _("Quiet from"), "quiet_until": _("Quiet until")}
        widgets = {
            "mail_mode": forms.RadioSelect,
            "digest_time": time_input(),
            "quiet_from": time_input(),
            "quiet_until": time_input(),
        }

    def clean(self) -> dict[str, Any] | None:
        begin, end = self.cleaned_data.get("quiet_from"), self.cleaned_data.get("quiet_until")
        if begin is not None and end is not None:
            length = datetime.combine(date.min, end) - datetime.combine(date.min, begin)
            if length % timedelta(days=1) > LONGEST_NIGHT:
                self.add_error("quiet_until", _("Quiet hours can be up to 16 hours long."))
        return super().clean()


class PortraitForm(forms.Form):
    portrait = forms.ChoiceField(choices=PORTRAITS)


class HolidayForm(ConfirmationForm):
    back_on = forms.DateField(label=_("I am back on"), widget=forms.DateInput({"type": "date"}))

    def clean_back_on(self) -> date:
        day: date = self.cleaned_data["back_on"]
        if not timezone.localdate() < day <= timezone.localdate() + LONGEST_HOLIDAY:
            raise forms.ValidationError(_("Choose a day from tomorrow to a year from now."))
        return day


class DeleteForm(ConfirmationForm):
    understood = forms.BooleanField(label=_("I understand that this cannot be undone"))
