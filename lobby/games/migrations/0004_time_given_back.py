from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_names_of_finished_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="given_back_until",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
    ]
