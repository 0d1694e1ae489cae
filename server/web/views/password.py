"""Changing one's password in a browser."""

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from game.conflict import Player
from game.refusal import Refusal, blaming
from server.web import logins
from server.web.forms import LONGEST_WORD, Form, Trimmed
from server.web.reactor_bridge import hashing, writing
from server.web.roots import CLIENT_HEADER
from world.presence import accounts
from world.presence.logins import change_password


def _password(label: str, autocomplete: str) -> Trimmed:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return Trimmed(label=label, required=True, max_length=LONGEST_WORD, widget=widget)


class _PasswordForm(Form):
    """Stands in for Django's own form, which would hash in the web thread and count no wrong guesses."""

    old = _password("Your present password", "current-password")
    new = _password("A new password, of eight characters or more", "new-password")
    again = _password("The new password again", "new-password")

    def clean(self) -> None:
        given = self.cleaned_data
        if "new" in given and "again" in given and given["new"] != given["again"]:
            self.add_error("again", "The two new passwords differ. Type them again.")


@sensitive_post_parameters()
@never_cache
def change(request: HttpRequest) -> HttpResponse:
    if (who := logins.visitor(request)) is None:
        return redirect_to_login(request.path, "/login/")
    form = _PasswordForm.of(request)
    if form.is_valid():
        with form.catching_refusals():
            _change(who, form.cleaned_data["old"], form.cleaned_data["new"], request)
            said = f"You are logged in here as {who.name}, and logged out everywhere else."
            messages.success(request, said, extra_tags="password")
            return redirect("password")
    changed = [each for each in messages.get_messages(request) if each.extra_tags == "password"]
    return render(request, "password.html", {"form": form, "done": changed})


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
