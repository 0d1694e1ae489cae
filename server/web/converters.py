"""Route converters."""

from django.urls import register_converter
from django.urls.converters import IntConverter


class _Id(IntConverter):
    """A number that fits every id column. A larger one matches no route, and so is a 404."""

    def to_python(self, value: str) -> int:
        if (number := int(value)) >= 2**31:
            raise ValueError(value)
        return number


register_converter(_Id, "id")


def with_bounded_ids(pattern: str) -> str:
    return pattern.replace("<int:", "<id:")
