import inflect


def test_inflect_is_imported_without_its_slow_checks_and_still_works():
    assert "check_argument_types" not in " ".join(inflect.engine.plural.__code__.co_names)
    assert inflect.engine().plural("die") == "dice"
