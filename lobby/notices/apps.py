from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from accounts import hooks


class NoticesConfig(AppConfig):
    name = "lobby.notices"
    verbose_name = _("Mail and push")

    def ready(self) -> None:
        from . import devices, queue, transports
        from .chat_apps import notices, sending
        from .kinds import KINDS
        from .transports import mail, push

        transports.register(mail.TRANSPORT)
        transports.register(push.TRANSPORT)
        transports.register(sending.TO_PLAYER)
        transports.register(sending.TO_WEBHOOK)
        KINDS.update(notices.KINDS)
        hooks.export.register(notices.export)
        hooks.merge_guest.register(notices.merge_guest)
        hooks.send_mail.register(queue.queue_mail)
        hooks.preferences_changed.register(queue.reschedule)
        hooks.erase.register(queue.forget)
        hooks.access_changed.register(devices.forget_shut_out)
        hooks.export.register(devices.export)
