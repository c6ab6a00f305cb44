from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.http.requests import SignedInRequest, page_with_form

from . import devices, reach, unsubscribe
from .forms import SubscriptionForm


@csrf_exempt  # a mail program posts here, and the signed link is the proof
@page_with_form
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    try:
        who = unsubscribe.read(token)
    except BadSignature:
        raise Http404 from None
    if request.method == "POST":
        unsubscribe.stop_mail(who)
    return render(request, "notices/unsubscribe.html", {"done": request.method == "POST"})


@login_required
@require_POST
def retry_address(request: SignedInRequest) -> HttpResponse:
    reach.try_address_again(request.user)
    messages.success(request, _("We will try this address again with the next mail."))
    return redirect("preferences")


@login_required
@require_POST
def subscribe(request: SignedInRequest) -> HttpResponse:
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        return HttpResponse(next(iter(form.errors.values()))[0], "text/plain", status=400)
    devices.subscribe(request.user, request.session.session_key, **form.cleaned_data)
    return HttpResponse(status=204)


@login_required
@require_POST
def stop_push(request: SignedInRequest) -> HttpResponse:
    request.user.push_subscriptions.filter(session=request.session.session_key).delete()
    return HttpResponse(status=204)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    return render(request, "notices/service-worker.js", content_type="text/javascript")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "notices/manifest.json", content_type="application/manifest+json")
