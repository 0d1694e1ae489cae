"""A player's own profile, as a form."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from server.web import logins


def edit(request: HttpRequest) -> HttpResponse:
    who = logins.visitor(request)
    return redirect("character", who.id) if who else redirect("login")
