"""Legal moves that are probably not meant, and what the table says of a turn."""

from carioca_client.presenter.seam import actions
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words
from carioca_engine.moves import BUY, DRAW, TAKE
from tests.support.positions import discard, drawn, lay_off, position
from tests.support.screens import LocalTable

TOUCH = Words("en", Medium.TOUCH)
OTHER = "2S 3S 4D 6D 8C 10C QD KH"


def tap_pile(table, pile):
    table.presenter.act(actions.TryPile(table.presenter.scene().moment, pile))
    return table.presenter.scene().question


def test_drawing_past_the_card_that_completes_the_contract_is_asked_about_with_aids_on():
    def at(upcard, held="7H 7S 7D 9S 9D KD 2H", **settings):
        return LocalTable(position(held, OTHER, upcard=upcard), TOUCH, **settings)

    table = at("9C")
    question = tap_pile(table, "stock")
    assert (table.played, "completes your contract" in question.text) == ([], True)
    table.presenter.act(question.choices[1].action)
    assert table.played == [DRAW]
    for table in (at("4C"), at("9C", aids=False), at("9C", held="7H 7S 7D 9S 9D 9H 2H")):
        assert (tap_pile(table, "stock"), table.played) == (None, [DRAW])


def test_in_plain_mode_a_draw_is_never_asked_about():
    at = position("7H 7S 7D 9S 9D KD 2H", OTHER, upcard="9C")
    table = LocalTable(at, Words("en", Medium.PLAIN))
    assert (tap_pile(table, "stock"), table.played) == (None, [DRAW])


def test_the_contract_that_was_chosen_is_suggested_and_another_is_asked_about():
    cards = "7H 7S 7D 9S 9D 9C 3C 4C 5C 6C KD"
    table = LocalTable(drawn(cards, OTHER, rules="loca", hands=("TT", "TE", "EE")), TOUCH)
    presenter = table.presenter
    for goal in ("TT", "TE"):
        presenter.act(actions.SortHand(goal=goal))
        assert presenter.scene().decision.moves[0].action.moves[0].contract == goal
    presenter.act(actions.SortHand(goal="EE"))
    presenter.act(next(it for it in presenter.scene().decision.moves if it.cards).action)
    assert table.played == []
    assert presenter.scene().question.text.startswith("You chose 2 runs. Lay down ")


def test_someone_who_asked_for_a_card_is_told_who_got_it():
    table = LocalTable(position(OTHER, OTHER, OTHER, rules="may-i", upcard="7C"), TOUCH)
    table.cards.public.turn = 1
    table.play_as(1, DRAW)
    table.play = lambda moves: None  # as at a server, which waits for every buyer
    tap_pile(table, "discards")
    table.play_as(2, BUY)
    scene = table.presenter.scene()
    assert scene.reply.text == "Este asked for 7♣ too, and was ahead of you."
    assert scene.latest == "Este bought 7♣. Sur drew"


def test_a_long_turn_is_told_whole_in_few_words():
    melds = ["", "5H 6H 7H 8H / QS QD QC"]
    hand = position(OTHER, "9H 10H JH KD 2S", table=melds, contract="TE", upcard="QH")
    table = LocalTable(hand, TOUCH)
    hand.public.turn = 1
    for move in (TAKE, *(lay_off(it, 0) for it in ("9H", "10H", "JH")), discard("KD")):
        table.play_as(1, move)
    assert table.presenter.scene().latest == "Sur took Q♥, added 3 cards and discarded K♦"
