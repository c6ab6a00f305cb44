from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from .. import workshop
from ..forms import NameForm
from ..models import Deck
from ..views import cards, transfer, wall, words
from . import consequences, status, streamed_import

View = Callable[..., HttpResponseBase]


class DeckAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "glimpse", "game", "standing", "size", "seats"]
    list_display_links = ["name", "glimpse"]
    actions = ["publish", "retire", "copy"]
    form = NameForm
    fields = ["name", "game"]

    class Media:
        css = {"all": ["decks/workshop.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deck]:
        return Deck.objects.filter(owner=None)

    def get_readonly_fields(self, request: HttpRequest, obj: Deck | None = None) -> list[str]:
        return ["game"] if obj else []  # its cards have that game's kinds

    def get_urls(self) -> list[URLPattern]:
        def route(address: str, name: str, view: View, *needs: str) -> URLPattern:
            guarded = self.admin_site.admin_view(self.for_deck(view, needs))
            return path(f"<int:deck_id>/{address}/", guarded, name=f"decks_deck_{name}")

        return [
            route("status", "status", status.change, "change"),
            route("copy", "copy", status.copy, "view", "add"),
            route("cards", "cards", cards.change_many, "change"),
            route("cards/<int:card_id>", "card", cards.edit, "change"),
            route("parts", "parts", transfer.receive_part, "change"),
            route("import", "import", streamed_import.import_files, "change"),
            route("imports", "imports", transfer.start_import, "change"),
            route("imports/<uuid:upload>", "progress", transfer.follow_import, "change"),
            route("words", "words", words.paste, "change"),
            route("private", "private", status.make_private, "change", "delete"),
            route("export", "export", transfer.export_zip, "view"),
            *super().get_urls(),
        ]

    def for_deck(self, view: View, needs: tuple[str, ...]) -> View:
        def guarded(request: HttpRequest, deck_id: int, **arguments: Any) -> HttpResponseBase:
            if not all(getattr(self, f"has_{need}_permission")(request) for need in needs):
                raise PermissionDenied
            return view(request, get_object_or_404(Deck, pk=deck_id, owner=None), **arguments)

        return guarded

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not kwargs.get("change"):
            context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
            return super().render_change_form(request, context, *args, **kwargs)
        deck = Deck.objects.get(pk=kwargs["obj"].pk)  # without a name that was refused
        context |= transfer.upload_context(request, deck)
        context |= wall.language_context(request, deck)
        context |= wall.context(deck) | {
            "title": deck.name,
            "subtitle": None,
            "opts": self.opts,
            "rename": context["adminform"].form,
            "may_change": self.has_change_permission(request),
            "may_add": self.has_add_permission(request),
            "may_delete": self.has_delete_permission(request),
        }
        return TemplateResponse(request, "admin/decks/deck/workshop.html", context)

    def response_add(self, request: HttpRequest, obj: Deck, *args: Any, **kwargs: Any) -> Any:
        return redirect(wall.address(obj))

    def response_change(self, request: HttpRequest, obj: Deck) -> HttpResponse:
        return redirect(wall.address(obj))

    def save_model(self, request: HttpRequest, obj: Deck, form: Any, change: bool) -> None:
        obj.save(update_fields=["name"] if change else None)

    def delete_model(self, request: HttpRequest, obj: Deck) -> None:
        workshop.delete(obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return consequences.of_withdrawing(objs), {}, set(), []

    @admin.display(description=_("Pictures"))
    def glimpse(self, deck: Deck) -> str:
        shown = deck.cards.filter(retired=False).select_related("picture")[:5]
        return render_to_string("decks/glimpse.html", {"deck": deck, "cards": shown})

    @admin.display(description=_("Status"), ordering="status")
    def standing(self, deck: Deck) -> str:
        return render_to_string("decks/standing.html", {"deck": deck})

    @admin.display(description=_("Cards"))
    def size(self, deck: Deck) -> int:
        return deck.counts().total()

    @admin.display(description=_("Seats"))
    def seats(self, deck: Deck) -> int:
        return deck.needs.seats(deck.counts())

    @admin.action(description=_("Publish selected decks"), permissions=["change"])
    def publish(self, request: HttpRequest, queryset: QuerySet[Deck]) -> None:
        for deck in queryset:
            status.apply(request, deck, "publish")

    @admin.action(description=_("Retire selected decks"), permissions=["change"])
    def retire(self, request: HttpRequest, queryset: QuerySet[Deck]) -> HttpResponse | None:
        if question := consequences.ask_before_retiring(request, list(queryset)):
            return question
        for deck in queryset:
            status.apply(request, deck, "retire")
        return None

    @admin.action(description=_("Copy selected decks"), permissions=["add"])
    def copy(self, request: HttpRequest, queryset: QuerySet[Deck]) -> None:
        for deck in queryset:
            status.copy(request, deck)
