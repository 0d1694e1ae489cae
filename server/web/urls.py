"""Django's URL table, made from the routes that features and plugins have registered."""

from django.urls import path

from world.core.app import app

urlpatterns = [path(each.pattern, each.view, name=each.name) for each in app.routes]
