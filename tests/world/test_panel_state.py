"""What a client is sent to draw a conflict from."""


def option(player, verb):
    return next(each for each in player.conflict["options"] if each["verb"] == verb)


def labels(player, verb):
    return [each["label"] for each in option(player, verb)["choices"]]


def test_a_heist_explains_bidding_and_says_who_won_before_it_offers_every_kind_of_spoils(
    game, ann, bob, cy, roll
):
    game.admin.does("tune guard.newcomer = 0")
    game.wait("3d")
    for each in (bob, cy):
        each.does("look")
    ann.does("heist Bob = Old Revolver")
    assert ann.conflict["if_all_bid"]["supposing"] == "If both bid all they have"
    assert option(ann, "bid")["explanation"].startswith("Each Trait that you bid adds a die.")
    assert option(ann, "bid")["choices"][0]["trait"] == "Soft Step"
    assert not set(labels(cy, "support")) & set(labels(cy, "lend"))
    assert ann.conflict["headline"] == ""
    ann.does("bid all")
    cy.does("pass")
    roll("aaa", ann, bob)
    assert ann.conflict["phase"] == "aftermath"
    assert ann.conflict["headline"] == bob.conflict["headline"] == "Ann wins, by a Total margin."
    assert [each.split()[0] for each in labels(ann, "spoils")[:3]] == ["Disable", "Steal", "Destroy"]
    assert option(ann, "spoils")["replaces_question"]


def test_the_costs_of_sparring_are_not_told_as_real(game, ann):
    ann.does("attack Sergeant/social", "bid all", "ready")
    headline, caveat, *costs = ann.conflict["result"]
    assert headline == ann.conflict["headline"] and costs
    assert caveat == "This was sparring, so nothing changes. In a real conflict:"


def test_against_an_opponent_only_the_challengers_bid_is_supposed(bea):
    bea.does("opponent/add Guard = bruiser", "attack Guard/physical")
    assert bea.conflict["if_all_bid"]["supposing"] == "If Bea bids all they have"


def test_a_sheet_says_which_aptitudes_can_fill_the_blank(game):
    meg = game.player("Meg", "office", "chargen/quick manager")
    game.player("Eve", "office", "chargen/quick employee")
    assert meg.state["room"]["move_labels"] == ["Challenge", "Odds", "Sick"]
    blank = next(each for each in meg.state["room"]["moves"][0]["form"] if "choices" in each)
    assert meg.state["sheet"]["blanks"][blank["name"]] == blank["choices"]
    meg.does("challenge Eve/wit", "concede")
    assert set(blank["choices"]) - set(meg.state["sheet"]["blanks"][blank["name"]]) == {"wit"}
