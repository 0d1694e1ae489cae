"""Changing one's password in a browser."""

from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from game.conflict import Player
from game.refusal import Refusal, blaming
from game.text import clean
from server.web import logins
from server.web.reactor_bridge import hashing, writing
from server.web.roots import CLIENT_HEADER
from world.presence import accounts
from world.presence.logins import change_password

_LONGEST = 1000


class _PasswordField(forms.CharField):
    """A password, cleaned as one typed at a login is."""

    def __init__(self, label: str, autocomplete: str) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete})
        super().__init__(label=label, label_suffix="", max_length=_LONGEST, widget=widget)

    def to_python(self, value: Any) -> str:
        return clean(value or "").strip()


class _PasswordForm(forms.Form):
    """Django's own form would hash in the web thread and count no wrong guesses."""

    old = _PasswordField("Your present password", "current-password")
    new = _PasswordField("A new password, of eight characters or more", "new-password")
    again = _PasswordField("The new password again", "new-password")

    def clean(self) -> None:
        given = self.cleaned_data
        if "new" in given and "again" in given and given["new"] != given["again"]:
            self.add_error("again", "The two new passwords differ. Type them again.")


@sensitive_post_parameters()
@never_cache
def change(request: HttpRequest) -> HttpResponse:
    if (who := logins.visitor(request)) is None:
        return redirect_to_login(request.path, "/login/")
    form = _PasswordForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            _change(who, form.cleaned_data["old"], form.cleaned_data["new"], request)
        except Refusal as refusal:
            form.add_error(refusal.field or None, refusal.message)
        else:
            request.session["password_changed"] = True
            return redirect("password")
    is_done = request.session.pop("password_changed", False)
    return render(request, "password.html", {"form": form, "done": is_done})


def _change(who: Player, old: str, new: str, request: HttpRequest) -> None:
    """Set the password, which ends every login, and give this browser a new one."""
    with blaming("new"):
        accounts.check_password_strength(who.name, new)
    with blaming("old"):
        attempt = writing(lambda: accounts.begin_login(who.name, request.headers.get(CLIENT_HEADER, "")))
        if not hashing(lambda: attempt.matches(old)):
            raise Refusal("That is not your present password, so nothing has changed.")
    hashed = hashing(lambda: accounts.hash_password(new))

    def store() -> None:
        accounts.finish_login(attempt, matched=True)
        change_password(who.account, hashed)

    writing(store)
    logins.log_in(request, who)
