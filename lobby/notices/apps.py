from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from accounts import hooks


class NoticesConfig(AppConfig):
    name = "lobby.notices"
    verbose_name = _("Mail and push")

    def ready(self) -> None:
        from . import devices, queue, transports
        from .transports import mail, push

        transports.register(mail.TRANSPORT)
        transports.register(push.TRANSPORT)
        hooks.send_mail.register(queue.queue_mail)
        hooks.preferences_changed.register(queue.reschedule)
        hooks.erase.register(queue.forget)
        hooks.access_changed.register(devices.forget_shut_out)
        hooks.export.register(devices.export)
