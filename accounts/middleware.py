from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin


class TimeZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if request.user.is_authenticated:
            timezone.activate(request.user.zone)
        else:
            timezone.deactivate()


class LanguageMiddleware(MiddlewareMixin):
    """Answers in the account's language, which is also that of the boards pushed to it.

    It follows Django's LocaleMiddleware, whose choice from the browser stands for anyone else.
    """

    def process_request(self, request: HttpRequest) -> None:
        user = request.user
        if not user.is_authenticated:
            return
        if not user.language and translation.get_language() != user.language_code:
            user.set_language(translation.get_language())  # signed in since before it had one
        translation.activate(user.language_code)


class GuestEntranceMiddleware(MiddlewareMixin):
    """Lets a guest use the pages for signing in and up, and stay a guest unless they succeed."""

    ENTRANCES = {
        "account_login",
        "account_signup",
        "account_request_login_code",
        "account_confirm_login_code",
        "account_reset_password",
        "account_reset_password_from_key",
    }

    def process_view(self, request: HttpRequest, *view: object) -> None:
        user, match = request.user, request.resolver_match
        if match and match.url_name in self.ENTRANCES and user.is_authenticated and user.is_guest:
            vars(request).update(guest=user, user=AnonymousUser())
