from django.urls import include, path

from . import signin, views

urlpatterns = [
    path("settings/", views.preferences, name="preferences"),
    path("holiday/", views.holiday, name="holiday"),
    path("holiday/end/", views.end_holiday, name="end_holiday"),
    path("download/", views.download, name="download_data"),
    path("delete/", views.delete, name="delete_account"),
    path("first-admin/<token>/", views.become_admin, name="first_admin"),
    path("login/code/confirm/", signin.ConfirmCodeView.as_view()),
    path("", include("allauth.urls")),
]
