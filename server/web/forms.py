"""What the site's forms share. A form only reads what was typed: the checks are in the services."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from game.refusal import Refusal
from game.text import clean

LONGEST_WORD = 1000
_LONGEST_MESSAGE = 500
"""A message travels in the session's cookie, which a browser drops if it grows past 4 KB."""


class Text(forms.CharField):
    """Text as it was typed, less control characters. It may be empty."""

    def __init__(self, **options: Any) -> None:
        defaults: dict[str, Any] = {"required": False, "initial": ""}
        super().__init__(**defaults | options)

    def to_python(self, value: Any) -> str:
        return clean(value or "")

    def bound_data(self, data: Any, initial: Any) -> str:
        return self.to_python(data)


class Trimmed(Text):
    """A name, a password or a code, without the spaces around it. A long one is cut, unless `max_length` refuses it."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value).strip()
        return text if self.max_length else text[:LONGEST_WORD]


class Form(forms.Form):
    @classmethod
    def of(cls, request: HttpRequest, **initial: str) -> Self:
        """The form as it was posted, or for any other request, with its initial values."""
        return cls(request.POST if request.method == "POST" else None, initial=initial)

    @contextmanager
    def catching_refusals(self) -> Iterator[None]:
        """Turn a refusal into an error of the field that it blames, or else of the whole form."""
        try:
            yield
        except Refusal as refusal:
            self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)

    @property
    def problem(self) -> str:
        """The first error, or "" if there is none."""
        return next((str(errors[0]) for errors in self.errors.values()), "")


def done(request: HttpRequest, address: str, text: str, at: str = "") -> HttpResponse:
    """Redirect to a page that shows `text` once, scrolled to the element whose id is `at`."""
    list(messages.get_messages(request))  # reading drops any that were never shown, so the cookie stays small
    if len(text) > _LONGEST_MESSAGE:
        text = f"{text[:_LONGEST_MESSAGE]}…"
    messages.success(request, text, extra_tags=at)
    return redirect(f"{address}#{at}" if at else address)
