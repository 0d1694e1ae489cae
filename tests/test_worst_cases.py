"""The benchmark makes worst cases of every sample, with nothing written for any one of them."""

from benchmarks import sampling, worst_cases
from game.text import length


def test_each_field_of_a_line_is_filled_in_turn():
    filled = [each(lambda own: own.upper()) for each in worst_cases.of_line("mail/urgent bob = hi/there")]
    assert filled == [
        "mail/urgent BOB = hi/there",
        "mail/urgent bob = HI/there",
        "mail/urgent bob = hi/THERE",
    ]


def test_every_typed_sample_has_a_field():
    typed = [line.partition(" ") for line in sampling.SAMPLES.splitlines()]
    lines = [rest for first, _, rest in typed if first.endswith((":", "!"))]
    assert len(lines) > 100 and not [each for each in lines if not worst_cases.of_line(each)]


def test_each_filler_comes_near_its_size_and_does_not_pass_it():
    for name, filler in worst_cases.FILLERS.items():
        assert 9_950 < length(filler.text(10_000, "Bob")) <= 10_000, name
