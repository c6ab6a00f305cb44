from django.urls import path

from . import views
from .chat_apps import views as chat_apps

urlpatterns = [
    path("unsubscribe/<token>/", views.stop_mail, name="unsubscribe"),
    path("mail/retry/", views.retry_address, name="retry_address"),
    path("chat-apps/", chat_apps.own, name="chat_apps"),
    path("push/subscribe/", views.subscribe, name="push_subscribe"),
    path("push/unsubscribe/", views.stop_push, name="push_unsubscribe"),
    # A service worker only controls the paths below its own.
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("manifest.json", views.manifest, name="manifest"),
]
