from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_the_names_of_finished_games(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model(settings.AUTH_USER_MODEL).objects.filter(pk=models.OuterRef("user"))
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    finished = seats.filter(game__status="finished").exclude(user=None)
    finished.update(final_name=models.Subquery(users.values("name")))


class Migration(migrations.Migration):
    dependencies = [("games", "0002_stand_in_and_final_names")]

    operations = [migrations.RunPython(keep_the_names_of_finished_games, migrations.RunPython.noop)]
