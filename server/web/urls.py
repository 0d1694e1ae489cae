from django.urls import path

from server.web.views import entrance, manual, record, staff

urlpatterns = [
    path("", record.front, name="front"),
    path("play/", entrance.play, name="play"),
    path("login/", entrance.login, name="login"),
    path("signup/", entrance.signup, name="signup"),
    path("logout/", entrance.logout, name="logout"),
    path("ticket/", entrance.ticket, name="ticket"),
    path("health", entrance.health),
    path("facts/", record.ledger, name="facts"),
    path("facts/<int:key>/", record.fact, name="fact"),
    path("conflicts/<int:key>/", record.conflict, name="conflict"),
    path("conflicts/<int:key>/record.json", record.download, name="record"),
    path("characters/", record.characters, name="characters"),
    path("characters/<int:key>/", record.character, name="character"),
    path("logs/", record.logs, name="logs"),
    path("logs/<int:key>/", record.log, name="log"),
    path("help/", manual.contents, name="help"),
    path("help/<slug:name>/", manual.page, name="page"),
    path("staff/", staff.desk, name="staff"),
]
