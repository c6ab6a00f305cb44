from http import HTTPStatus
from itertools import chain

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from . import hooks, limits, personal_data, portraits
from .forms import AddressForm, DeleteForm, HolidayForm, PortraitForm, PreferencesForm
from .holidays import set_holiday
from .http.requests import SignedInRequest, page_with_form, posted
from .models import User
from .signin import addresses, first_admin
from .signin.adapter import RETURN_TO, may_sign_up, note_invited, remember_destination
from .signin.destinations import next_url


@login_required
@page_with_form
def preferences(request: SignedInRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's header.
    form = PreferencesForm(posted(request), instance=User.objects.get(pk=request.user.pk))
    if form.is_valid():
        hooks.preferences_changed(form.save())
        messages.success(request, _("Saved."))
        return redirect("preferences")
    return render(request, "accounts/preferences.html", {"form": form})


@login_required
@page_with_form
def portrait(request: SignedInRequest) -> HttpResponse:
    form, back = PortraitForm(posted(request)), next_url(request) or reverse("preferences")
    if form.is_valid():
        request.user.chosen_portrait = form.cleaned_data["portrait"]
        request.user.save(update_fields=["chosen_portrait"])
        hooks.preferences_changed(request.user)
        return redirect(back)
    choices = [(name, label, portraits.url_of(name)) for name, label in portraits.PORTRAITS.items()]
    context = {"form": form, "back": back, "portraits": choices}
    return render(request, "accounts/portrait.html", context)


@login_required
@page_with_form
def address(request: SignedInRequest) -> HttpResponse:
    user, pending = request.user, addresses.unconfirmed(request.user)
    if user.is_guest and not may_sign_up(request):
        return render(request, "account/signup_closed.html")
    if "cancel" in request.POST:
        if pending and pending.email != user.email:
            pending.delete()
        return redirect("account_email")
    form = AddressForm(posted(request), user)
    if form.is_valid():
        try:
            limits.NEW_ADDRESSES.spend(user.pk)
            limits.ADDRESS_MAILS.spend(form.cleaned_data["email"])
        except limits.TooMany as refusal:
            form.add_error("email", refusal)
        else:
            addresses.ask_for(request, user, form.cleaned_data["email"])
            messages.success(request, _("A link is on its way. Open it to confirm the address."))
            return redirect("account_email")
    return render(request, "accounts/address.html", {"form": form, "pending": pending})


@login_required
@page_with_form
def holiday(request: SignedInRequest) -> HttpResponse:
    form = HolidayForm(posted(request), consequences=[*chain(*hooks.foresee_holiday(request.user))])
    if form.is_valid():
        set_holiday(request.user, form.cleaned_data["back_on"])
        messages.success(request, _("Enjoy your break. Your seats are kept for you."))
        return redirect("home")
    return render(request, "accounts/holiday.html", {"form": form})


@login_required
@require_POST
def end_holiday(request: SignedInRequest) -> HttpResponse:
    set_holiday(request.user, None)
    messages.success(request, _("Welcome back."))
    return redirect("home")


@login_required
@page_with_form
def delete(request: SignedInRequest) -> HttpResponse:
    form = DeleteForm(posted(request), consequences=[*chain(*hooks.foresee_leaving(request.user))])
    if form.is_valid():
        left_over = personal_data.delete_account(request.user)
        auth.logout(request)
        messages.success(request, _("Your account and your stories have been deleted."))
        for sentence in left_over:
            messages.warning(request, sentence)
        return redirect("home")
    context = {"form": form, "is_only_admin": first_admin.is_only_admin(request.user)}
    return render(request, "accounts/delete.html", context)


@page_with_form
def become_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.is_valid(token):
        return render(request, "accounts/first_admin_ended.html", status=HTTPStatus.NOT_FOUND)
    if not request.user.is_authenticated or not request.user.email:
        remember_destination(request)
        note_invited(request)
    elif request.method == "POST":
        User.objects.filter(pk=request.user.pk).update(is_staff=True, is_superuser=True)
        request.session.pop(RETURN_TO, None)
        messages.success(request, _("You are now this site's admin."))
        return redirect("admin:index")
    return render(request, "accounts/first_admin.html")
