"""The form that saves what a player is typing."""

from django import forms

from accounts.fields import ProseField

# Far above any story, so that a draft which is too long to send is still kept.
DRAFT_LIMIT = 50_000


class DraftForm(forms.Form):
    slot = forms.CharField(max_length=64)
    title = ProseField(max_length=DRAFT_LIMIT, required=False, strip=False)
    text = ProseField(max_length=DRAFT_LIMIT, required=False, strip=False)
    recording = forms.SlugField(required=False)
