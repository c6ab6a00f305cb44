from django.urls import include, path, re_path

from . import data_download, views
from .languages import choosing
from .signin import links
from .signin import views as signin_views

urlpatterns = [
    path("settings/", views.preferences, name="preferences"),
    path("language/", choosing.page, name="language"),
    path("portrait/", views.portrait, name="portrait"),
    path("holiday/", views.holiday, name="holiday"),
    path("holiday/end/", views.end_holiday, name="end_holiday"),
    path("download/", data_download.download, name="download_data"),
    path("delete/", views.delete, name="delete_account"),
    path("first-admin/<token>/", views.become_admin, name="first_admin"),
    path("sign-out-others/", links.sign_out_others, name="sign_out_others"),
    path("my-link/", links.my_return_link, name="my_return_link"),
    path("return/<slug:key>/", links.return_as_guest, name="return"),
    path("link/<int:user_id>/<slug:token>/", links.sign_in_by_link, name="sign_in_by_link"),
    # These stand in for allauth's own, which follow.
    path("email/", views.address, name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        signin_views.ConfirmAddressView.as_view(),
        name="account_confirm_email",
    ),
    path("login/", signin_views.LoginView.as_view(), name="account_login"),
    path("signup/", signin_views.SignupView.as_view(), name="account_signup"),
    path("password/reset/", signin_views.RequestResetView.as_view(), name="account_reset_password"),
    path("login/code/", signin_views.RequestCodeView.as_view(), name="account_request_login_code"),
    path(
        "login/code/confirm/",
        signin_views.ConfirmCodeView.as_view(),
        name="account_confirm_login_code",
    ),
    path("", include("allauth.urls")),
]
