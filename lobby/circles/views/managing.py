"""A circle's settings: its members, its monthly game and its chat app."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.http.requests import SignedInRequest, page_with_form, posted
from accounts.languages import on_site
from lobby.games.account_hooks.memberships import UNFINISHED
from lobby.games.forms.submitted import valid
from lobby.games.models import new_token
from lobby.games.notifications import channels
from lobby.games.table import Table
from lobby.notices.chat_apps.views import Place, page_for
from lobby.notices.models import Webhook

from .. import games, members
from ..forms import ManageForm, NameForm
from ..models import Circle
from .access import for_members


def require_owner(request: SignedInRequest, circle: Circle) -> None:
    if circle.owner_id != request.user.pk:
        raise ValidationError(_("Only the circle’s owner can do that."))


@page_with_form
@for_members
def page(request: SignedInRequest, circle: Circle) -> HttpResponse:
    form = NameForm(posted(request), initial={"name": circle.name})
    if form.is_valid():
        require_owner(request, circle)
        Circle.objects.filter(pk=circle.pk).update(name=form.cleaned_data["name"])
        return redirect(circle)
    others = circle.present.exclude(user=request.user).select_related("user")
    return render(
        request, "circles/settings.html", {"circle": circle, "form": form, "others": others}
    )


@require_POST
@for_members
def manage(request: SignedInRequest, circle: Circle) -> HttpResponse:
    fields, now = valid(ManageForm(request.POST)).cleaned_data, timezone.now()
    with members.locked(circle):
        require_owner(request, circle)
        member = circle.present.exclude(user=request.user).filter(pk=fields["member"] or 0).first()
        match fields["do"]:
            case "monthly_on":
                circle.next_monthly_at = circle.next_monthly_at or now + games.MONTH
                circle.monthly_since = now
            case "monthly_off":
                circle.next_monthly_at = None
            case "new_season":
                circle.season_began_at = now
            case "new_link":
                circle.invitation = new_token()
            case "hand_on" if member:
                circle.owner = member.user
            case "remove" if member:
                members.leave(circle, member.user, removed=True)
            case "delete":
                members.delete(circle)
                messages.success(request, _("The circle is deleted. Its games are under My games."))
                return redirect("home")
            case "hand_on" | "remove":
                raise ValidationError(_("They are no longer in the circle."))
        circle.save()
    messages.success(request, _("Done."))
    return redirect("circle_settings", circle.slug)


@require_POST
@for_members
def leave(request: SignedInRequest, circle: Circle) -> HttpResponse:
    members.leave(circle, request.user)
    messages.success(request, _("You have left the circle. You keep your seats and your stories."))
    return redirect("home")


@page_with_form
@for_members
def chat_app(request: SignedInRequest, circle: Circle) -> HttpResponse:
    require_owner(request, circle)

    def attach(webhook: Webhook) -> None:
        circle.webhooks.add(webhook)
        for game in circle.games.filter(status__in=UNFINISHED):
            channels.connect(Table(game), webhook)

    purpose, back = Webhook.Purpose.CIRCLE, circle.get_absolute_url()
    own, language = circle.webhooks.all(), on_site(circle.language)
    return page_for(request, Place(purpose, circle.name, back, own, attach, language))
