"""What Prometheus is told. These come from the database, so every process gives the same."""

from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.db.models import Min, Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily

from lobby.decks.editors import GROUP
from lobby.games.models import Game, LastSweep, Timer
from lobby.notices.outbox import pending


def age(moment: datetime | None) -> float:
    return max(0, (timezone.now() - moment).total_seconds()) if moment else 0


def outbox_age() -> float:
    """How long the oldest late notice has waited.

    Mail that is held for the morning or for a digest is not late. Mail that is retried is.
    """
    now = timezone.now()
    oldest = pending().aggregate(
        due=Min("send_after", filter=Q(send_after__lte=now)),
        tried=Min("ready_at", filter=Q(attempts__gt=0)),
    )
    return max(map(age, oldest.values()))


class SiteFigures:
    def collect(self) -> Iterator[GaugeMetricFamily]:
        last_sweep, now = LastSweep.objects.first(), timezone.now()
        overdue = Timer.objects.filter(due_at__lte=now)
        put_off = Game.objects.filter(pk__in=overdue.values("game"), put_off_until__gt=now)
        yield GaugeMetricFamily(
            "storytable_sweep_lag_seconds",
            "How long the oldest deadline that has passed has waited to be acted on.",
            age(overdue.aggregate(oldest=Min("due_at"))["oldest"]),
        )
        yield GaugeMetricFamily(
            "storytable_sweep_age_seconds",
            "How long ago the sweep last noted that it was running.",
            age(last_sweep.swept_at) if last_sweep else float("inf"),
        )
        yield GaugeMetricFamily(
            "storytable_outbox_age_seconds",
            "How long the oldest notice that should have gone has waited.",
            outbox_age(),
        )
        yield GaugeMetricFamily(
            "storytable_games_put_off", "Games whose deadline failed to act.", put_off.count()
        )


def may_read(request: HttpRequest) -> bool:
    """Whether a request has the metrics' token, or is by staff who are not just deck editors."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if settings.METRICS_TOKEN and scheme.lower() == "bearer":
        return constant_time_compare(token, settings.METRICS_TOKEN)
    user = request.user
    return user.is_staff and (user.is_superuser or not user.groups.filter(name=GROUP).exists())


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if not may_read(request):
        words = "Sign in as an admin, or send METRICS_TOKEN as a bearer token."
        return HttpResponse(words, "text/plain", status=401, headers={"WWW-Authenticate": "Bearer"})
    body = generate_latest(SiteFigures()) + generate_latest(REGISTRY)
    return HttpResponse(body, CONTENT_TYPE_LATEST)
