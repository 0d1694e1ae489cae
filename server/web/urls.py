"""Django's URL table, made from the routes that features and plugins have registered."""

from django.urls import path, register_converter
from django.urls.converters import IntConverter

from world.core.app import app


class _Id(IntConverter):
    """A number that fits every id column. A larger one matches no route, and so is a 404."""

    def to_python(self, value: str) -> int:
        if (number := int(value)) >= 2**31:
            raise ValueError(value)
        return number


register_converter(_Id, "id")

urlpatterns = [path(each.pattern.replace("<int:", "<id:"), each.view, name=each.name) for each in app.routes]
