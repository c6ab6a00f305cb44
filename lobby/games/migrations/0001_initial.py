import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import lobby.games.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("decks", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.CharField(
                        default=lobby.games.models.new_slug, max_length=12, unique=True
                    ),
                ),
                (
                    "invitation",
                    models.CharField(
                        default=lobby.games.models.new_token, max_length=32, unique=True
                    ),
                ),
                ("code", models.CharField(max_length=8, null=True, unique=True)),
                ("screen_link", models.CharField(max_length=32, null=True, unique=True)),
                ("share_link", models.CharField(max_length=32, null=True, unique=True)),
                ("kind_slug", models.CharField(max_length=32, verbose_name="game")),
                ("name", models.CharField(blank=True, max_length=60, verbose_name="name")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Gathering"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("listed", models.BooleanField(default=False, verbose_name="listed")),
                ("locked", models.BooleanField(default=False, verbose_name="locked")),
                ("practice", models.BooleanField(default=False, verbose_name="practice")),
                ("call_url", models.URLField(blank=True, max_length=500)),
                ("time_limit", models.DurationField(blank=True, null=True)),
                (
                    "pace",
                    models.CharField(
                        choices=[("live", "Live"), ("correspondence", "Over days")],
                        max_length=16,
                        verbose_name="pace",
                    ),
                ),
                ("period", models.DurationField(blank=True, null=True, verbose_name="period")),
                ("max_seats", models.PositiveSmallIntegerField(verbose_name="seats")),
                ("options", models.JSONField(default=dict)),
                ("seed", models.CharField(default=lobby.games.models.new_seed, max_length=64)),
                ("state", models.JSONField(null=True)),
                ("move_count", models.PositiveIntegerField(default=0)),
                ("paused", models.BooleanField(default=False, verbose_name="paused")),
                ("asleep", models.BooleanField(default=False, verbose_name="asleep")),
                ("epoch", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("view_revisions", models.JSONField(default=dict)),
                (
                    "put_off_until",
                    models.DateTimeField(blank=True, null=True, verbose_name="put off until"),
                ),
                ("fault", models.TextField(blank=True, verbose_name="fault")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("changed_at", models.DateTimeField(auto_now=True)),
                ("started_at", models.DateTimeField(blank=True, null=True, verbose_name="started")),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                (
                    "deck",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="decks.deck",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="decks.edition",
                        to_field="digest",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted_games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("swept_at", models.DateTimeField()),
                ("given_back_until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(null=True)),
                ("nickname", models.CharField(blank=True, max_length=40)),
                ("is_bot", models.BooleanField(default=False)),
                ("memory", models.JSONField(default=dict)),
                ("asking", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                ("muted", models.BooleanField(default=False)),
                ("on_holiday", models.BooleanField(default=False)),
                ("chapters_seen", models.PositiveIntegerField(default=0)),
                ("presence", models.CharField(default="present", max_length=8)),
                ("wanted", models.CharField(blank=True, max_length=32)),
                ("wait_key", models.CharField(blank=True, max_length=100)),
                ("timer_key", models.CharField(blank=True, max_length=64)),
                ("won", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topic", models.CharField(blank=True, max_length=32)),
                ("body", models.TextField(blank=True)),
                ("event", models.CharField(blank=True, max_length=32)),
                ("key", models.CharField(blank=True, max_length=32)),
                ("hidden", models.BooleanField(default=False)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("entry", models.JSONField()),
                ("key", models.CharField(blank=True, max_length=32)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Recording",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=lobby.games.models.new_token, max_length=32, unique=True
                    ),
                ),
                (
                    "file",
                    models.FileField(storage=lobby.games.models.recordings_storage, upload_to=""),
                ),
                ("seconds", models.PositiveSmallIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "seat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="recordings",
                        to="games.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Text",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=100)),
                ("body", models.TextField(blank=True)),
                ("erased", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("shared", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "recording",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="texts",
                        to="games.recording",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="texts",
                        to="games.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Timer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("is_period", models.BooleanField()),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("left", models.DurationField(null=True)),
                ("reminder_lead", models.DurationField(default=datetime.timedelta)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="timers",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="draft",
                        serialize=False,
                        to="games.seat",
                    ),
                ),
                ("slot", models.CharField(max_length=64)),
                ("title", models.TextField(blank=True)),
                ("body", models.TextField(blank=True)),
                (
                    "recording",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="drafts",
                        to="games.recording",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "user"), name="one_seat_a_user"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_seat_a_number"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("listed", True), ("status", "open")),
                fields=["-created_at"],
                name="listed_open_tables",
            ),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["game", "-id"], name="latest_messages"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_move_a_number"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True),
                fields=("game", "key"),
                name="one_move_a_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="timer",
            constraint=models.UniqueConstraint(fields=("game", "key"), name="one_timer_a_key"),
        ),
    ]
