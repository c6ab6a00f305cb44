from django.apps.registry import Apps
from django.db import migrations, models


def count_standing_bans(apps: Apps, schema_editor: object) -> None:
    apps.get_model("accounts", "User").objects.filter(is_active=False).update(times_banned=1)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="siterules",
            name="contact",
            field=models.CharField(
                blank=True,
                help_text="An address, for example. Anyone can read it on the page that explains a ban.",
                max_length=200,
                verbose_name="How a banned player can reach you",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="times_banned",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.RunPython(count_standing_bans, migrations.RunPython.noop),
    ]
