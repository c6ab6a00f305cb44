from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0005_seat_erasures")]

    operations = [migrations.RenameModel("Pulse", "LastSweep")]
