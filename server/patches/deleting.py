"""Lets Django delete Sayso's rows with one statement.

Evennia listens for the deletion of every row of every model, to drop its own objects from memory. While anything
listens, Django loads each row first, and then deletes by a list of keys, which on SQLite can mean reading a whole table.
"""

from django.apps import apps
from django.db.models.signals import class_prepared, pre_delete
from evennia.utils.idmapper.models import SharedMemoryModel, flush_cached_instance

from world.core.app import App


def register(app: App) -> None:
    pre_delete.disconnect(flush_cached_instance)
    class_prepared.connect(_listen_if_cached)  # a typeclass becomes a model when it is first imported
    for model in apps.get_models():
        _listen_if_cached(model)


def _listen_if_cached(sender: type, **ignored: object) -> None:
    if issubclass(sender, SharedMemoryModel):
        pre_delete.connect(flush_cached_instance, sender=sender)
