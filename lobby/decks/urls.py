from django.urls import re_path

from . import views

urlpatterns = [
    re_path(r"^cards/(?P<name>[0-9a-f]{32}\.[a-z]{3,4})$", views.picture, name="picture"),
]
