"""Free the addresses that 0.1.0 marked as refused when the server had refused the site itself.

A mark stays if the outbox shows that the address was at fault. Where its rows have been forgotten,
the next mail finds out.
"""

from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

from lobby.notices.transports.smtp_refusals import blames_address


def free_addresses(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    notices = apps.get_model("notices", "Notice").objects.using(database).filter(channel="mail")
    users = apps.get_model("accounts", "User").objects.using(database)
    for pk, address in list(users.exclude(refused_email="").values_list("pk", "refused_email")):
        theirs = notices.filter(Q(recipient=pk) | Q(address=address))
        refusals = theirs.filter(status="failed", reason__regex=r"^5[0-9][0-9] ")
        last = refusals.order_by("send_after", "pk").last()
        if last and blames_address(int(last.reason[:3]), last.reason[4:]):
            continue
        users.filter(pk=pk).update(refused_email="")
        # Each is checked before it goes, so only a turn that is still waiting is mailed.
        untold = theirs.filter(
            Q(pk__in=refusals) | Q(reason="The mail server has refused this address."), kind="turn"
        )
        untold.update(status="pending", attempts=0, reason="", send_after=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("notices", "0002_notice_tried_at"), ("accounts", "0001_initial")]

    operations = [migrations.RunPython(free_addresses, migrations.RunPython.noop)]
