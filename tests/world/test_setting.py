"""The site's profiles, portraits, encyclopedia and map."""

import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags
from PIL import Image

from game.record import subjects as rules
from server.web import map_drawing
from tests.e2e.harness import PASSWORD
from world.models import AuditEntry, ConflictRow, Portrait, Profile, Seat, Subject, SubjectName
from world.stage.atlas import MapRoom, Way


def browser_of(name):
    client = Client()
    client.post("/login/", {"name": name, "password": PASSWORD})
    return client


def upload(size=(40, 20), kind="PNG", mode="RGB", **options):
    Image.new(mode, size).save(file := io.BytesIO(), kind, **options)
    return SimpleUploadedFile("me", file.getvalue())


def links(page):
    return re.findall(r'<a class="name" href="([^"]+)">([^<]+)</a>', page.text)


def page_of(name):
    return f"/subjects/{Subject.objects.get(name=name).pk}/"


def test_the_profile_form_saves_all_or_nothing_and_undoes_nothing_typed_in_the_game(game, ann, bob):
    assert Client().get("/profile/").url == "/login/?next=/profile/"
    web = browser_of("Ann")
    assert web.get(f"/profile/?character={bob.id}").status_code == 404
    form = {
        "description": "100%rain\r\n<b>wet</b>",
        "fullname": "Ann Vane",
        "new_own_name": "theme song",
        "new_own": "Stormy Weather",
        "new_relation_name": "bob",
        "new_relation": "My brother.",
        "hooks": "",
        "was:hooks": "",
    }
    refused = web.post("/profile/", form | {"alias": "Bob"}).text
    assert 'role="alert">Alias: ' in refused and re.search(
        'name="alias" value="Bob"[^>]*aria-invalid', refused
    )
    assert "Bob is taken" in refused and "Stormy Weather" in refused and "&lt;b&gt;wet" in refused
    assert Profile.objects.get(pk=ann.id).description == ""
    ann.does("finger/set hooks = Owes money.")
    assert "profile is saved" in web.post("/profile/", form | {"alias": "Av"}, follow=True).text
    shown = bob.does("finger Av")
    for each in ("100%rain\n", "<b>wet</b>", "Ann Vane", "Theme song", "My brother.", "Owes money."):
        assert each in shown
    web.post("/profile/", {"own:Theme song": "", "relation:Bob": ""})
    assert not re.search("Theme song|brother", bob.does("finger Ann"))
    game.admin.does("mute Ann = 1h")
    for change in ({"about": "Rude."}, {"portrait": upload()}):
        assert "muted" in web.post("/profile/", change).text


def test_a_portrait_is_turned_upright_scaled_down_and_stripped_and_a_bad_file_is_refused(ann):
    web, exif = browser_of("Ann"), Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Secret camera"})
    web.post(
        "/profile/", {"portrait": upload((1600, 800), "JPEG", exif=exif, comment="Secret", xmp=b"Secret")}
    )
    served = Client().get(url := f"/characters/{ann.id}/portrait.webp")
    picture = Image.open(io.BytesIO(served.content))
    assert (picture.format, picture.size) == ("WEBP", (256, 512)) and b"Secret" not in served.content
    assert Client().get(url, headers={"If-None-Match": served["ETag"]}).status_code == 304
    for file, why in (
        (SimpleUploadedFile("me.png", b"<svg/>"), "is not a JPEG"),
        (SimpleUploadedFile("me.png", upload((300, 300)).read()[:100]), "damaged"),
        (upload(kind="BMP"), "is not a JPEG"),
        (upload((6000, 5000), mode="1"), "million pixels"),
        (upload((1, 20_001), mode="1"), "a side of over 20,000 pixels"),
        (upload((20_001, 1), mode="1"), "a side of over 20,000 pixels"),
        (SimpleUploadedFile("me.png", bytes(9 << 20)), "over 8 MB"),
    ):
        assert why in web.post("/profile/", {"portrait": file}).text
    assert Client().get(url).content == served.content
    for kind, mode in (("GIF", "P"), ("PNG", "LA"), ("PNG", "I;16"), ("JPEG", "CMYK"), ("WEBP", "RGBA")):
        assert web.post("/profile/", {"portrait": upload(kind=kind, mode=mode)}).status_code == 302


def test_a_portrait_shows_only_where_its_profile_does_and_goes_with_it(game, ann, bob):
    key = ann.id
    web, url = browser_of("Ann"), f"/characters/{key}/portrait"

    def is_shown():
        pages = ("/characters/", f"/characters/{key}/", page_of("Ann"))
        (shown,) = {
            Client().get(f"{url}.webp").status_code == 200,
            *(url in Client().get(each).text for each in pages),
        }
        return shown

    web.post("/profile/", {"portrait": upload()})
    assert is_shown()
    for hide, show in (("ban Ann = Rude.", "unban Ann"), ("tune web.private = on", "tune web.private = off")):
        game.admin.does(hide)
        assert not is_shown()
        game.admin.does(show)
    assert browser_of("Bob").post(f"{url}/remove/").status_code == 403
    assert "player and staff" in bob.cannot("finger/noportrait Ann") and is_shown()
    game.admin.does("finger/noportrait Ann")
    assert not is_shown() and AuditEntry.objects.filter(action="remove portrait", subject="Ann").count() == 1
    assert "removed Ann's portrait" in game.login("Ann").greeting
    web = browser_of("Ann")
    web.post("/profile/", {"portrait": upload()})
    assert "portrait is removed" in web.post(f"{url}/remove/", follow=True).text
    web.post("/profile/", {"portrait": upload()})
    browser_of("Bob").post("/profile/", {"portrait": upload()})
    assert Portrait.objects.count() == 2
    game.admin.does("purge/confirm Ann = Rude.", "destroy/force Bob")
    assert not Portrait.objects.exists()
    game.admin.does("destroy/force Ann")
    assert "are not shown" in Client().get(f"/characters/{key}/").text


def test_an_unapproved_portrait_is_for_its_player_alone(game):
    game.admin.does("tune game.approval = on")
    eve, web = game.player("Eve"), browser_of("Eve")
    web.post("/profile/", {"portrait": upload()})
    url = f"/characters/{eve.id}/portrait.webp"
    assert (web.get(url).status_code, Client().get(url).status_code) == (200, 404)


def test_names_are_links_that_outlive_a_rename_and_a_deletion(game, ann, bob):
    ann.does("subject/add the dockers' union", "narrate <i>Bob</i> robbed the Docker's Unions & ran.")
    game.wait("1h")
    game.admin.does("rename Ann = Anna")
    page = Client().get("/facts/")
    assert links(page)[:3] == [
        (page_of("Bob"), "Bob"),
        (page_of("the dockers' union"), "Docker&#x27;s Unions"),
        (f"/characters/{ann.id}/", "Ann"),
    ]
    assert "<i>" not in page.text and "Ann (now Anna)" in strip_tags(page.text)
    assert "Formerly Ann." in Client().get(f"/characters/{ann.id}/").text
    assert "formerly" not in Client().get("/characters/?q=ann").text
    key = ann.id
    game.admin.does("destroy/force Anna")
    gone = Client().get(f"/characters/{key}/").text
    assert "<h1>Anna</h1>" in gone and "has been deleted" in gone and "Left the game" in gone
    assert all(Client().get(url).status_code == 200 for url, _ in links(Client().get("/facts/1/")))
    assert Client().get("/characters/99999/").status_code == 404


def test_a_page_of_links_costs_the_same_queries_however_many_it_has(game, ann, bob):
    def queries():
        Client().get("/facts/")
        with CaptureQueriesContext(connection) as made:
            page = Client().get("/facts/")
        return len(made), len(links(page))

    ann.does("narrate Bob has a hat.")
    game.wait("1h")
    few = queries()
    for name in ("Zebra", "Yacht", "Xylophone"):
        bob.does(f"subject/add {name}", f"narrate Ann has a {name}.")
        game.wait("1h")
    many = queries()
    assert many[0] == few[0] and many[1] == few[1] + 12


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Anne robbed Rob's bank.", ["Rob"]),
        ("Will will see Ann Lee and Ann.", ["Will", "Ann Lee", "Ann"]),
        ("ÉMILE met E\u0301mile in 東京都.", ["ÉMILE", "E\u0301mile", "東京"]),
    ],
)
def test_a_name_is_located_where_the_record_would_find_it(text, found):
    by_head = {}
    for name in ("Ann", "Ann Lee", "Rob", "Will", "Émile", "東京"):
        each = SubjectName(text=name, is_personal=name != "東京", **rules.forms(name))
        by_head.setdefault(each.head, []).append(each)
    assert [text[start:end] for start, end, _ in rules.locate(text, by_head)] == found


def test_lists_ignore_case_and_accents_and_history_goes_on_past_a_page(game, ann, bob):
    game.player("de Vere")
    game.player("Émile")
    game.player("Zed")
    listed = re.findall(r"Ann|de Vere|Émile|Zed", Client().get("/characters/").text)
    assert listed == ["Ann", "de Vere", "Émile", "Zed"]
    ann.does("subject/add the Eel Market", "subject/add 12th Precinct")

    def subjects(query):
        return re.findall(r'href="/subjects/\d+/">([^<]+)', Client().get(f"/subjects/?{query}").text)

    assert subjects("letter=e") == ["the Eel Market", "Émile"]
    assert subjects("letter=e&kind=characters") == ["Émile"] and subjects("letter=other") == ["12th Precinct"]
    ann.does("narrate It rains.")
    bob.does("challenge Ann/social = It is dry.")
    game.admin.does("conflict/cancel 1 = Enough.")
    row = ConflictRow.objects.get()
    for _ in range(20):
        row.pk = None
        row.save()
        Seat.objects.create(conflict=row, character=ann.id, is_open=False)
    first = Client().get(f"/characters/{ann.id}/").text
    assert '"/conflicts/1/"' not in first and "show=conflicts&amp;page=2" in first
    assert '"/conflicts/1/"' in Client().get(f"/characters/{ann.id}/?show=conflicts&page=2").text


def test_the_map_has_no_hidden_exit_and_no_room_behind_one(game):
    game.admin.does("dig Cellar = trapdoor, up", "trapdoor", "dig Ossuary = iron door, out", "up")
    vault = Subject.objects.get(name="Ossuary")
    assert "Ossuary" in Client().get("/map/").text and "On the map" in Client().get(page_of("Ossuary")).text
    game.admin.does("conceal trapdoor")
    assert not re.search("trapdoor|Cellar|Ossuary", Client().get("/map/").text)
    assert "No room on the map" in Client().get("/map/?q=ossuary").text
    assert Client().get(f"/map/{vault.source}/").status_code == 404
    assert "On the map" not in Client().get(page_of("Ossuary")).text


def test_a_drawing_follows_the_compass_and_stays_small_among_2000_rooms():
    steps = {"north": -50, "south": 50, "e": 1, "w": -1}
    places = {
        room: MapRoom(room, f"Room {room}", [Way(name, (room + step) % 2000) for name, step in steps.items()])
        for room in range(2000)
    }
    boxes = {box.place.id: box for box in map_drawing.draw(places, 1025, across=2, down=2).boxes}
    assert len(boxes) == 25 and (boxes[1025].beyond, boxes[1027].beyond) == (0, 1)
    assert boxes[975].x == boxes[1025].x < boxes[1026].x and boxes[975].y < boxes[1025].y == boxes[1026].y


def test_the_manifest_and_its_icons_are_there_even_on_a_private_site(game, settings):
    game.admin.does("tune web.private = on")
    page, manifest = Client().get("/login/"), Client().get("/manifest.webmanifest").json()
    assert 'rel="manifest"' in page.text and "manifest-src 'self'" in page["Content-Security-Policy"]
    assert manifest["start_url"] == "/play/"
    for icon in manifest["icons"]:
        with Image.open(f"{settings.STATIC_ROOT}/{icon['src'].removeprefix(settings.STATIC_URL)}") as image:
            assert "{}x{}".format(*image.size) == icon["sizes"]
