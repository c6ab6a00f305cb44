"""Every form on the site, filled in rightly and ready to be sent, under the name of its route."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import guests
from accounts.holidays import set_holiday
from accounts.models import Claim, SiteRules
from accounts.signin import first_admin, links
from lobby.circles.games import make_empty
from lobby.decks.models import Deck
from lobby.games.actions import host_clock, player
from lobby.games.models import Text
from lobby.games.registry import GAMES
from lobby.notices import unsubscribe
from lobby.tables import practice
from tests.support import entrance
from tests.support.circles import circle_of, with_a_story
from tests.support.entrance import PASSWORD
from tests.support.events import Crowd, Sofa, settings_for
from tests.support.own_decks import own_deck
from tests.support.smtp import link_in
from tests.support.tables import Party, client_of, person

ANA, NEW = "ana@example.org", "new@example.org"
NEW_PASSWORD = {"password1": "another long phrase", "password2": "another long phrase"}
# They say nothing of what a form did.
BOOKKEEPING = {"django_session", "config_formreceipt", "django_migrations"}
FORMS = {}


@dataclass
class Form:
    client: Client
    path: str
    fields: dict = field(default_factory=dict)
    #: Fields in which odd text may be accepted: free text, or a hint that is ignored if it is odd.
    lenient: tuple = ()
    #: False if the form changes only its sender's session.
    writes: bool = True


def all_rows():
    with connection.cursor() as cursor:
        tables = set(connection.introspection.table_names(cursor)) - BOOKKEEPING
        return {t: cursor.execute(f'SELECT * FROM "{t}" ORDER BY 1').fetchall() for t in tables}


def form(build):
    FORMS[build.__name__] = build
    return build


def simple(name, client, fields=None, lenient=(), args=(), **options):
    """`client` makes whoever sends the form."""
    FORMS[name] = lambda smtp: Form(
        client(), reverse(name, args=args), fields or {}, lenient, **options
    )


def at_table(name, party, fields=lambda party: {}, lenient=(), seat=0):
    """`party` makes the table, and `fields` fills in the form for it."""

    def build(smtp):
        made = party()
        path = reverse(name, args=[made.game.slug])
        return Form(made.client(seat), path, fields(made), lenient)

    FORMS[name] = build


# Accounts


def ana(**fields):
    return person("Ana", **{"email": ANA, "password": PASSWORD, **fields})


def signed_in(**fields):
    return client_of(ana(**fields))


def signed_out():
    ana()
    return Client()


def on_holiday():
    set_holiday(user := ana(), timezone.localdate() + timedelta(days=3))
    return client_of(user)


HOURS = {"digest_time": "09:00", "quiet_from": "22:00", "quiet_until": "08:00"}
SIGN_UP = {"name": "A", "email": NEW, "password1": PASSWORD, "time_zone": "UTC", "next": "/"}
simple("account_signup", Client, SIGN_UP, ("name", "password1", "time_zone", "next"))
simple("account_login", signed_out, {"login": ANA, "password": PASSWORD, "next": "/"}, ("next",))
simple("account_request_login_code", signed_out, {"email": ANA, "next": "/"}, ("next",))
simple("account_reset_password", signed_out, {"email": ANA, "next": "/"}, ("next",))
simple("account_logout", signed_in, {"next": "/"}, writes=False)
simple("account_reauthenticate", signed_in, {"password": PASSWORD}, writes=False)
simple("portrait", signed_in, {"portrait": "cow", "next": "/"}, ("next",))
simple("language", signed_in, {"language": "de", "next": "/"}, ("next",))
simple("account_email", signed_in, {"email": NEW})
simple("account_change_password", signed_in, {"oldpassword": PASSWORD, **NEW_PASSWORD})
simple("account_set_password", lambda: signed_in(password=None), NEW_PASSWORD)
simple(
    "preferences",
    signed_in,
    {"name": "A", "time_zone": "UTC", "mail_mode": "every", **HOURS},
    ("name",),
)
simple("sign_out_others", lambda: signed_in(email=None, password=None))
simple("end_holiday", on_holiday)
simple("delete_account", signed_in, {"understood": "on"}, ("understood",))
simple("retry_address", lambda: signed_in(refused_email=ANA))


@form
def holiday(smtp):
    back_on = timezone.localdate() + timedelta(days=3)
    return Form(signed_in(), reverse("holiday"), {"back_on": back_on.isoformat()})


@form
def account_confirm_login_code(smtp):
    client = signed_out()
    fields = {"code": entrance.mailed_code(client, smtp, ANA), "action": "verify"}
    return Form(client, reverse("account_confirm_login_code"), fields, ("action",))


@form
def account_confirm_email(smtp):
    entrance.sign_up(client := Client(), NEW)
    return Form(client, link_in(entrance.last_mail(smtp, NEW), "confirm-email"))


@form
def account_reset_password_from_key(smtp):
    client = signed_out()
    client.post(reverse("account_reset_password"), {"email": ANA})
    return Form(client, client.get(link_in(entrance.last_mail(smtp, ANA))).url, NEW_PASSWORD)


FORMS["first_admin"] = lambda smtp: Form(signed_in(), first_admin.link())
FORMS["sign_in_by_link"] = lambda smtp: Form(Client(), links.sign_in_link(ana()))
FORMS["return"] = lambda smtp: Form(Client(), guests.return_link(guests.new_guest("Gran", "UTC")))
FORMS["unsubscribe"] = lambda smtp: Form(Client(), unsubscribe.link(ana(), ANA))

# Setting up and joining

simple("practice", Client, {"time_zone": "UTC"}, ("time_zone",), args=["factum"])


@form
def create(smtp):
    fields = {"pace": "live", "minutes": 5, "hours": 24, "live_limit": 40, "max_seats": 4}
    fields |= {"deck": Deck.objects.get(game="factum").pk, "ending": "target", "target": 15}
    fields |= {"name": "A", "call_url": ""}
    return Form(signed_in(), reverse("create", args=["factum"]), fields, ("name", "call_url"))


@form
def invitation(smtp):
    path = entrance.invitation_of(Party(start=False, slow=True))
    fields = {"name": "A", "time_zone": "UTC", "key": "k", "email": NEW, "who": ""}
    return Form(Client(), path, fields, ("name", "time_zone", "key"))


@form
def invitation_for_an_account(smtp):
    path = entrance.invitation_of(Party(start=False, slow=True))
    return Form(signed_in(), path, {"mail_mode": "every"})


# At a table


def gathered():
    return Party(start=False)


def five():
    return Party(players=5)


def after(action, make=five, seat=0):
    def party():
        made = make()
        made.do(seat, action)
        return made

    return party


def with_guest(start=False):
    party = Party(start=start)
    entrance.guest_at(party)
    return party


def with_story():
    party = Party(players=5)
    party.move(0, "claim_and_tell", card=party.view(0).hand[0], text="A story")
    return party


def told_aloud():
    party = Party(players=5)
    party.move(0, "claim", card=party.view(0).hand[0])
    party.move(0, "tell")
    return party


def with_news():
    party = Party(players=5, slow=True)
    party.do(0, player.go_away)
    return party.play_until(lambda state: state.history)


def ben(party):
    return {"seat": party.seat(1).pk}


def newest(party):
    return {"seat": party.game.seats.latest("pk").pk}


def given(**fields):
    return lambda party: fields


def claim(party):
    view = party.view(0)
    return {"move": "claim_and_tell", "step": view.step, "card": view.hand[0], "text": "A story"}


def told(party):
    return {"story": party.state.turn.story}


def story(party):
    return {"what": "text", "id": Text.objects.get().pk}


at_table("start", gathered, given(first=""))
at_table("cancel", gathered)
at_table("leave", gathered)
at_table("add_bot", gathered)
at_table("invite", gathered, given(addresses=NEW))
at_table("lock", gathered, given(locked="yes"), ("locked",))
at_table("new_return_link", with_guest, newest)
at_table("admit", lambda: with_guest(start=True), newest)
at_table("move", five, claim, ("text",))
at_table("say", five, given(message="Hello"), ("message",))
at_table("draft", five, given(slot="story-0", text="Once"), ("text",))
at_table("news_seen", with_news, given(count=1), ("count",))
at_table("away", five)
at_table("back", after(player.go_away))
at_table("resign", five)
at_table("resign_for_a_bot", Party)
at_table("mute", five, given(muted="yes"), ("muted",))
at_table("pause", five)
at_table("resume", after(host_clock.pause))
at_table("extend", five, given(key="v1"), ("key",))
at_table("change_pace", five, given(pace="live", minutes=3, hours=24))
at_table("hand_on", five, ben)
at_table("remove", five, ben)
at_table("replace", Party, lambda party: ben(party) | {"latecomer": ""})
at_table("go_on_without", five, ben)
at_table("rename", five, lambda party: ben(party) | {"name": "A"}, ("name",))
at_table("move_on", five, lambda party: {"step": party.view(0).timer})
at_table("last_turn", five)
at_table("ending_time", five, lambda party: {"when": timezone.now() + timedelta(hours=1)})
at_table("finish", five)
at_table("call", five, given(call_url="https://example.org/call"), ("call_url",))
at_table("set_screen", five, given(open="yes"), ("open",))
at_table("share_book", after(host_clock.finish), given(open="yes"))
at_table("rematch", after(host_clock.finish))
at_table("open_screen", five)
at_table("react", with_story, lambda party: told(party) | {"give": "ha"}, seat=1)
at_table("give_title", told_aloud, lambda party: told(party) | {"title": "A"}, ("title",))
at_table("hide", with_story, story)
at_table("report", with_story, lambda party: story(party) | {"reason": ""}, ("reason",), seat=1)


@form
def change_deck(smtp):
    party = Party(start=False, deck=None)
    fields = {"deck": Deck.objects.get(game="factum").pk}
    return Form(party.client(0), f"{party.url}deck/", fields)


@form
def choose_deck(smtp):
    made, party = create(smtp), Party(start=False)
    return Form(party.client(0), f"{party.url}decks/", made.fields, made.lenient)


@form
def let_a_bot(smtp):
    game = practice.begin(GAMES["factum"], user := ana())
    return Form(client_of(user), reverse("let_a_bot", args=[game.slug]))


@form
def decide_story(smtp):
    party = with_story()
    path = reverse("decide_story", args=[Text.objects.get().pk])
    return Form(party.client(0), path, {"decision": "erase"})


# My decks


def in_workshop(name, fields=lambda card: {}, lenient=(), args=lambda card: (), cards=1, **owner):
    def build(smtp):
        deck = own_deck(ana(**owner), "storiez", cards)
        card = deck.cards.first()
        return Form(client_of(deck.owner), deck.route(name, *args(card)), fields(card), lenient)

    FORMS[f"deck_{name}"] = build


def contributing(name, args=lambda card: (), **options):
    def build(smtp):
        deck, client = own_deck(ana(), cards=1, contribution_link="link"), Client()
        client.post("/decks/add/link/", {"name": "Gran"})
        deck.cards.update(contributor=deck.contributors.get(), pending=True, retired=True)
        return Form(client, reverse(name, args=["link", *args(deck.cards.get())]), **options)

    FORMS[name] = build


simple("my_decks", signed_in, {"name": "Ours", "game": "factum"}, ("name",))
in_workshop("change", given(name="Ours"), ("name",))
in_workshop("card", given(name="Elk"), ("name",), lambda card: [card.pk])
in_workshop("cards", lambda card: {"do": "retire", "cards": card.pk})
in_workshop("words", given(words="cat\ndog"), ("words",))
in_workshop("share", given(do="open_link"))
in_workshop("copy")
in_workshop("delete")
in_workshop("offer", cards=10, is_staff=True, is_superuser=True)
contributing("contribute", fields={"name": "Bob"}, lenient=("name",))
contributing("take_back", lambda card: [card.pk])
contributing("stop_contributing", writes=False)


@form
def withdraw_pictures(smtp):
    (deck := own_deck(ana(), cards=1)).cards.all().delete()
    return Form(client_of(deck.owner), reverse("withdraw_pictures"))


# Lost seats, strangers and chat apps


def with_claim():
    party = with_guest()
    Client().post(party.game.chat_path, {"name": "Gran"})
    return party


def latest_claim(**fields):
    return {"claim": Claim.objects.get().pk, **fields}


def with_webhook(user, purpose):
    return {"do": f"remove:{user.webhooks.create(purpose=purpose, service='slack').pk}"}


def with_tables_webhook(party):
    fields = with_webhook(party.users[0], "table")
    party.game.webhooks.set(party.users[0].webhooks.all())
    return fields


simple("way_back", Client, {"name": "Gran"}, ("name",), args=["slug"])
simple("find_game", signed_in, {"game": "storiez", "pace": "live", "language": "en"})
at_table("answer_claim", with_claim, lambda party: latest_claim(**newest(party)))
at_table("fill_seat", after(player.resign, seat=1), lambda party: ben(party) | {"by": "bot"})
at_table("table_chat_app", five, with_tables_webhook)


@form
def chat_apps(smtp):
    return Form(client_of(user := ana()), reverse("chat_apps"), with_webhook(user, "player"))


@form
def player_page(smtp):
    party = five()
    return Form(party.client(0), reverse("player", args=[party.users[1].pk]), {"do": "block"})


FORMS["player"] = FORMS.pop("player_page")  # the name `player` is a module's here

# Circles


def in_circle(name, fields=lambda circle: {}, lenient=(), args=lambda circle: ()):
    def build(smtp):
        party = with_a_story()
        Text.objects.update(seat=party.seat(0))
        circle = circle_of(party)
        return Form(
            party.client(0),
            reverse(name, args=[circle.slug, *args(circle)]),
            fields(circle),
            lenient,
        )

    FORMS[name] = build


def circles_claim(circle):
    Client().post(circle.invitation_url, {"name": "Gran"})
    Client().post(f"{circle.get_absolute_url()}seat/", {"name": "Gran"})
    return latest_claim(guest=circle.members.last().user_id)


def circles_webhook(circle):
    fields = with_webhook(circle.owner, "circle")
    circle.webhooks.set(circle.owner.webhooks.all())
    return fields


def usual_game(circle):
    fields = {"pace": "live", "minutes": 3, "hours": 24, "ending": "target", "target": 15}
    return fields | {"deck": Deck.objects.get(game="factum").pk, "language": "de"}


simple("new_circle", signed_in, {"name": "Us"}, ("name",))
simple("circle_way_back", Client, {"name": "Gran"}, ("name",), args=["slug"])
at_table("make_circle", after(host_clock.finish), given(name="Us"), ("name",))
in_circle("circle_next_game", given(game="storiez"))
in_circle("circle_usual_game", usual_game)
in_circle("circle_settings", given(name="We"), ("name",))
in_circle("manage_circle", given(do="new_link"))
in_circle("leave_circle")
in_circle("circle_chat_app", circles_webhook)
in_circle("answer_circle_claim", circles_claim)
in_circle("open_story", given(decision="open"), args=lambda circle: [Text.objects.first().pk])


@form
def join_circle(smtp):
    path = reverse("join_circle", args=[make_empty(ana(), "Us").invitation])
    return Form(
        Client(), path, {"name": "A", "time_zone": "UTC", "key": "k"}, ("name", "time_zone", "key")
    )


# Events, and one device


def in_event(name, fields=lambda crowd: {}, lenient=(), **options):
    def build(smtp):
        crowd = Crowd(people=4, **options)
        return Form(crowd.host, reverse(name, args=[crowd.event.slug]), fields(crowd), lenient)

    FORMS[name] = build


def on_a_sofa(name, **fields):
    def build(smtp):
        sofa = Sofa()
        return Form(
            sofa.client, reverse(name, args=[sofa.party.game.slug]), fields and sofa.form(**fields)
        )

    FORMS[name] = build


def events_claim(crowd):
    Client().post(f"{crowd.url}seat/", {"name": crowd.users[0].name})
    return latest_claim(guest=crowd.users[0].pk)


SWITCHES = ("has_chat", "has_recording", "themes")
simple("event_way_back", Client, {"name": "Gran"}, ("name",), args=["slug"])
in_event("start_event", given(sitting=0), start=False)
in_event("steer_event", given(do="pause"))
in_event("event_message", given(message="Hush"), ("message",))
in_event("event_people", given(do="shuffle"), start=False)
in_event("answer_event_claim", events_claim)
in_event("event_settings", lambda crowd: settings_for("storiez", table_size=3), SWITCHES)
in_event("manage_event", given(do="lock"))
on_a_sofa("hand_device", seat=1)
on_a_sofa("erase_device_game")


@form
def new_event(smtp):
    return Form(signed_in(), reverse("new_event"), settings_for("factum"), SWITCHES)


@form
def join_event(smtp):
    path = reverse("join_event", args=[Crowd(people=2).event.invitation])
    fields = {"name": "A", "time_zone": "UTC", "key": "k"}
    return Form(Client(), path, fields, tuple(fields))


@form
def leave_event(smtp):
    crowd = Crowd(people=3)
    return Form(client_of(crowd.users[0]), f"{crowd.url}leave/")


@form
def event_consent(smtp):
    crowd = Crowd("factum", 4)
    story = Text.objects.get(
        pk=crowd.parties[0].play_until(lambda s: s.history).state.history[0].story
    )
    return Form(
        client_of(story.seat.user), f"{crowd.url}consent/", {"story": story.pk, "do": "give"}
    )


@form
def one_device(smtp):
    fields = {"deck": Deck.objects.get(game="storiez").pk, "seconds": 90}
    names = {"player1": "A", "player2": "B"}
    return Form(Client(), reverse("one_device", args=["storiez"]), fields | names, tuple(names))


# The admin, whose forms are all Django's own


def as_admin(route, *args, **fields):
    client = signed_in(is_staff=True, is_superuser=True)
    return Form(client, reverse(f"admin:{route}", args=args), fields, ("name",))


@form
def admin_adds_a_deck(smtp):
    return as_admin("decks_deck_add", name="Ours", game="factum")


@form
def admin_changes_the_rules(smtp):
    return as_admin("accounts_siterules_change", SiteRules.objects.create(pk=1).pk)
