"""Django's URL table, made from the routes that features and plugins have registered."""

from django.urls import path

from server.web.converters import with_bounded_ids
from world.core.app import app

urlpatterns = [path(with_bounded_ids(each.pattern), each.view, name=each.name) for each in app.routes]
