from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_time_given_back"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="erasures",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
    ]
