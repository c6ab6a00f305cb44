import datetime

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "guests",
                    models.BooleanField(
                        default=True, verbose_name="People can play as guests, with only a name"
                    ),
                ),
                (
                    "open_signup",
                    models.BooleanField(
                        default=True,
                        help_text="When this is off, only someone who holds a table’s invitation can.",
                        verbose_name="Anyone can sign up",
                    ),
                ),
                (
                    "public_list",
                    models.BooleanField(
                        default=True, verbose_name="Tables can be listed for anyone to join"
                    ),
                ),
            ],
            options={
                "verbose_name": "who may come in",
                "verbose_name_plural": "who may come in",
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                (
                    "email",
                    models.EmailField(
                        blank=True,
                        max_length=254,
                        null=True,
                        unique=True,
                        verbose_name="email address",
                    ),
                ),
                ("proven_email", models.EmailField(blank=True, editable=False, max_length=254)),
                (
                    "time_zone",
                    models.CharField(default="UTC", max_length=64, verbose_name="time zone"),
                ),
                (
                    "mail_mode",
                    models.CharField(
                        choices=[
                            ("every", "A mail for every turn"),
                            ("digest", "One mail a day"),
                            ("none", "No mail about games"),
                        ],
                        default="every",
                        max_length=8,
                        verbose_name="mail about my games",
                    ),
                ),
                (
                    "digest_time",
                    models.TimeField(
                        default=datetime.time(9, 0), verbose_name="the daily mail comes at"
                    ),
                ),
                (
                    "quiet_from",
                    models.TimeField(
                        default=datetime.time(22, 0), verbose_name="quiet hours begin"
                    ),
                ),
                (
                    "quiet_until",
                    models.TimeField(default=datetime.time(8, 0), verbose_name="quiet hours end"),
                ),
                ("refused_email", models.EmailField(blank=True, editable=False, max_length=254)),
                (
                    "holiday_ends_at",
                    models.DateTimeField(blank=True, db_index=True, editable=False, null=True),
                ),
                (
                    "return_key",
                    models.CharField(editable=False, max_length=32, null=True, unique=True),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="may sign in")),
                ("is_staff", models.BooleanField(default=False, verbose_name="may open the admin")),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="joined"
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
