import pytest

from game import toml_reading, worldfile
from game.refusal import Refusal

GOOD = """\
format = 1
lobby = "hall"

[rooms.hall]
name = "Café Hall"
ruleset = "rocket"
exits = [{ name = "north", aliases = ["n"], to = "yard" }]
triggers = ['on hour 22 then lock north']
partners = [{ name = "Tom", template = "bruiser" }]

[rooms.yard]
name = "Yard"
"""


def read(data):
    return worldfile.read(data if isinstance(data, bytes) else data.encode())


@pytest.mark.parametrize(
    "saved",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.replace("\n", "\r\n"),
        GOOD.replace("\n", "\r"),
        GOOD.encode("utf-16"),
        GOOD.encode("utf-16-le"),
        GOOD.encode("utf-16-be"),
        GOOD.replace("rooms.hall", "Rooms.HALL")
        .replace("name", "Name")
        .replace("rocket", "Rocket")
        .replace('"yard"', '"Yard"')
        .replace("bruiser", "Bruiser"),
        worldfile.write(read(GOOD)),
    ],
    ids=range(8),
)
def test_files_as_editors_save_them_load_the_same(saved):
    assert read(saved) == read(GOOD)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'to = "yard"',
            'to = "yrd"',
            "rooms.hall.exits[1]: The file has no room with the key 'yrd'. Did you mean 'yard'?",
        ),
        ("ruleset", "rulset", "rooms.hall: 'rulset' is not a key here. Did you mean 'ruleset'?"),
        ('"rocket"', '"chess"', "rooms.hall: There is no ruleset 'chess'"),
        ("lock north", "lock south", "rooms.hall.triggers[1]: At character 22"),
        ('"bruiser"', '"wizard"', "rooms.hall.partners[1]: There is no rocket template 'wizard'"),
        ('name = "Yard"', "name = 5", "rooms.yard: Expected 'str', got 'int' - at 'name'"),
        ('name = "Yard"', "", "rooms.yard: Object missing required field 'name'"),
        ('"Yard"', "“Yard”", "curly quotes"),
        ("rooms.yard", "rooms.Hall", "given twice"),
        ("format = 1", "format = 2", "Upgrade Sayso"),
        ("format = 1", 'format = "one"', "format: It must be a whole number"),
        (
            'lobby = "hall"',
            '[templates.office.x]\nblurb = ""\nfields = { role = "manager" }',
            "templates.office.x: Its fields lack",
        ),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(old, new, message):
    with pytest.raises(Refusal) as caught:
        read(GOOD.replace(old, new))
    assert message in caught.value.message


def test_a_file_in_another_charset_names_the_line():
    with pytest.raises(Refusal, match="Line 5 is not valid UTF-8"):
        read(GOOD.encode("cp1252"))


def test_toml_1_1_is_read():
    assert toml_reading.load(b"exits = {\n  north = 'a',  # uphill\n}") == {"exits": {"north": "a"}}


def test_a_file_pasted_with_its_code_fence_is_told_so():
    with pytest.raises(Refusal, match="code fence"):
        toml_reading.load(b"```toml\nformat = 1\n```")
