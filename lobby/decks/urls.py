from django.urls import include, path, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from .serving import PLAIN_NAME
from .views import cards, contributing, own, pictures, transfer, words
from .views.contributing import for_contributor
from .views.own import for_owner

# The admin has the same names, after "decks_", for the site's own decks.
in_workshop = [
    path("", for_owner(own.page), name="deck_change"),
    path("cards/", for_owner(cards.change_many), name="deck_cards"),
    path("cards/<int:card_id>/", for_owner(cards.edit), name="deck_card"),
    path("parts/", for_owner(transfer.receive_part), name="deck_parts"),
    path("imports/", for_owner(transfer.start_import), name="deck_imports"),
    path("imports/<uuid:upload>/", for_owner(transfer.follow_import), name="deck_progress"),
    path("words/", for_owner(words.paste), name="deck_words"),
    path("export/", require_safe(for_owner(transfer.export_zip)), name="deck_export"),
    path("copy/", for_owner(own.copy), name="deck_copy"),
    path("delete/", for_owner(own.delete), name="deck_delete"),
    path("share/", for_owner(own.share), name="deck_share"),
    path("offer/", for_owner(own.offer), name="deck_offer"),
]

by_link = [
    path("", contributing.page, name="contribute"),
    path("parts/", for_contributor(transfer.receive_part), name="contribute_parts"),
    path("imports/", for_contributor(transfer.start_import), name="contribute_imports"),
    path("imports/<uuid:upload>/", never_cache(for_contributor(transfer.follow_import))),
    path("take-back/<int:card_id>/", for_contributor(contributing.take_back), name="take_back"),
    path("leave/", for_contributor(contributing.leave), name="stop_contributing"),
    path(
        "cards/<name>",
        require_safe(for_contributor(contributing.picture)),
        name="contributed_picture",
    ),
]

urlpatterns = [
    re_path(r"^cards/(?P<name>[0-9a-f]{32}\.[a-z]{3,4})$", pictures.picture, name="picture"),
    re_path(rf"^cards/(?P<name>{PLAIN_NAME})$", pictures.picture, name="plain_card"),
    path("decks/", own.my_decks, name="my_decks"),
    path("decks/withdraw/", own.withdraw_deleted, name="withdraw_pictures"),
    path("decks/cards/<name>", pictures.own_picture, name="own_picture"),
    path("decks/<int:deck_id>/", include(in_workshop)),
    path("decks/add/<slug:token>/", include(by_link)),
]
