"""Moves as a finger makes them: slips, stale taps, and what a scene offers."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carioca_client.presenter.seam import actions
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words, cards_text
from carioca_engine.cards import JOKER, read_cards
from carioca_engine.moves import DRAW, TAKE
from tests.support.positions import card, discard, drawn, lay_off, position
from tests.support.screens import LocalTable

OTHER = "2S 3S 4D"
MELDS = ["9S 9D 9C / 5H 6H 7H 8H"]


class Finger(LocalTable):
    def __init__(self, hand, **settings):
        super().__init__(hand, Words("en", Medium.TOUCH), **settings)

    @property
    def scene(self):
        return self.presenter.scene()

    def tries(self, kind, *details):
        self.presenter.act(kind(self.scene.moment, *details))
        return self

    def answers(self, place):
        self.presenter.act(self.scene.question.choices[place].action)


@pytest.mark.parametrize(
    ("held", "table", "thrown", "question"),
    [
        ("7S 7D 7H 2C 9H KD", [], "7H", "7♥ is part of a meld"),
        ("7S 7D 7H 9S 9D 9H KD", [], "KD", "You can lay down"),
        ("9H 4H KD", MELDS, "KD", "you win the hand"),
        ("9H 2C KD", MELDS, "9H", "fits a meld"),
    ],
)
def test_a_plain_slip_is_asked_about_and_no_is_the_safe_answer(held, table, thrown, question):
    finger = Finger(drawn(held, OTHER, table=table, contract="TE" if table else "TT"))
    asked = finger.tries(actions.TryDiscard, card(thrown)).scene.question
    assert (question in asked.text, finger.played) == (True, [])
    assert [choice.name for choice in asked.choices if choice.primary] == ["no"]
    finger.answers(1)
    assert finger.played == [discard(thrown)]


@pytest.mark.parametrize(
    ("held", "table", "thrown"),
    [
        ("7S 7D 7H 2C 9H KD", [], "KD"),
        ("7S 7D 2C 9H KD", [], "7S"),  # a pair is not a meld yet
        ("7S 7D 7H 7C 9H KD", [], "7H"),  # three are left
        ("9H 2C KD", MELDS, "KD"),
        ("KD", MELDS, "KD"),
    ],
)
def test_an_ordinary_turn_is_never_asked_about(held, table, thrown):
    finger = Finger(drawn(held, OTHER, table=table, contract="TE" if table else "TT"))
    assert finger.tries(actions.TryDiscard, card(thrown)).played == [discard(thrown)]


def test_someone_who_chooses_not_to_lay_down_is_asked_once_in_a_hand():
    finger = Finger(drawn("7S 7D 7H 9S 9D 9H KD", OTHER, contract="TT", stock="AS 3C 4C"))
    finger.tries(actions.TryDiscard, card("KD")).answers(1)
    finger.play_as(1, DRAW)
    finger.play_as(1, discard("2S"))
    finger.tries(actions.TryPile, "stock").tries(actions.TryDiscard, card("3C"))
    assert finger.played[-1] == discard("3C")


def test_a_doubled_or_stale_action_does_nothing():
    finger = Finger(drawn("9H 9H 2C KD", OTHER, table=MELDS))
    tap = actions.TryMeld(finger.scene.moment, card("9H"), 0)
    finger.presenter.act(tap)
    finger.presenter.act(tap)
    assert (finger.played, finger.scene.reply) == ([lay_off("9H", 0)], None)


def test_an_answer_counts_only_for_its_own_question():
    finger = Finger(drawn("JK 9H 2C KD", OTHER, table=MELDS))
    yes_to_the_joker = finger.tries(actions.TryDiscard, JOKER).scene.question.choices[1].action
    finger.tries(actions.TryDiscard, card("9H")).presenter.act(yes_to_the_joker)
    assert finger.played == []


def test_a_joker_on_a_run_is_asked_about_with_each_result():
    finger = Finger(drawn("JK 2C KD", OTHER, table=MELDS, contract="TE"))
    choices = finger.tries(actions.TryMeld, JOKER, 1).scene.question.choices
    assert [cards_text(each.cards[0]) for each in choices[:2]] == [
        "5♥ 6♥ 7♥ 8♥ JK",
        "JK 5♥ 6♥ 7♥ 8♥",
    ]
    finger.answers(1)
    meld = finger.scene.table.melds[1]
    assert (meld.standing, meld.short) == ((0,), "4…8♥")


def test_each_way_to_swap_shows_what_it_leaves():
    hand = drawn("6H 2C", OTHER, table=["9S 9D 9C / 5H JK 7H 8H"], rules="shanghai-us")
    assert {move.note for move in Finger(hand).scene.decision.moves if move.name == "swap"} == {
        "it leaves 5♥ 6♥ 7♥ 8♥ · 9♠ 9♦ 9♣ JK",
        "it leaves 5♥ 6♥ 7♥ 8♥ JK",
        "it leaves JK 5♥ 6♥ 7♥ 8♥",
    }


def test_cards_chosen_in_any_order_are_laid_down():
    finger = Finger(drawn("7S 7D 7H QD 9D JK 10D 2C", OTHER, contract="TE"))
    finger.tries(actions.TryLayDown, tuple(read_cards("QD 7S JK 7D 9D 7H 10D")))
    assert [cards_text(meld.cards) for meld in finger.scene.table.melds][1] == "9♦ 10♦ JK Q♦"
    assert (finger.scene.moves[-1].kind, finger.scene.moves[-1].meld) == ("lay_down", 0)


def test_an_illegal_try_says_why_and_never_says_to_type():
    finger = Finger(position("7H 8H 9H", OTHER)).tries(actions.TryDiscard, card("7H"))
    assert finger.scene.reply.text == "First draw from the stock or take the discard."
    finger = Finger(drawn("KD 2C", OTHER, table=MELDS)).tries(actions.TryMeld, card("KD"), 1)
    assert "K♦" in finger.scene.reply.text


def test_several_moves_are_made_only_if_all_are_legal_lay_offs():
    for second in (lay_off("2C", 0), discard("2C")):
        finger = Finger(drawn("9H 2C KD", OTHER, table=MELDS))
        assert finger.tries(actions.MakeMoves, (lay_off("9H", 0), second)).played == []


def test_of_twin_cards_only_the_one_just_drawn_is_new():
    finger = Finger(position("7H 8H", OTHER, stock="7H")).tries(actions.TryPile, "stock")
    sevens = [held for held in finger.scene.hand.held if held.card == card("7H")]
    assert (len(sevens), sum(held.new for held in sevens)) == (2, 1)


def test_without_aids_nothing_is_grouped_named_or_pointed_out():
    finger = Finger(drawn("7S 9S 7D 9D 7H 9H KD", OTHER, contract="TT"), aids=False)
    finger.presenter.act(actions.SortHand("groups"))
    scene = finger.scene
    assert (len(scene.hand.sorts), scene.hand.need, scene.hand.ready) == (2, "", False)
    assert {move.name for move in scene.decision.moves} == {"discard"}
    assert finger.tries(actions.TryLayDown, tuple(read_cards("7S 9S 7D 9D 7H 9H"))).played


def test_with_no_looking_back_only_the_last_round_can_be_seen():
    finger = Finger(position("7H 8H KD", OTHER, stock="AS AH AD AC"), look_back=False)
    for seat, thrown in ((0, "KD"), (1, "2S"), (0, "8H"), (1, "3S")):
        finger.play_as(seat, DRAW)
        finger.play_as(seat, discard(thrown))
    finger.presenter.act(actions.OpenPage("discards"))
    assert finger.scene.page is None
    finger.presenter.act(actions.OpenPage("history"))
    shown = msgspec.json.encode(finger.scene).decode()
    assert ("3♠" in shown, "K♦" in shown, "2♠" in shown) == (True, False, False)
    assert finger.scene.table.pile == (card("3S"),)


def test_a_pile_that_has_just_been_emptied_has_no_row_of_cards():
    finger = Finger(position("7H 8H KD", OTHER))
    finger.play_as(0, TAKE)
    finger.presenter.act(actions.OpenPage("discards"))
    _, pile, picked_up = finger.scene.page.blocks
    assert (len(pile.rows), len(picked_up.rows)) == (0, 1)


CARDS = st.sampled_from(read_cards("6H 9H JK 7S 7D 7C 7H 8H AS 2C"))
TRIES = st.one_of(
    st.tuples(st.just(actions.TryPile), st.sampled_from(["stock", "discards"])),
    st.tuples(st.just(actions.TryDiscard), CARDS),
    st.tuples(st.just(actions.TryMeld), CARDS, st.integers(0, 3)),
    st.tuples(st.just(actions.TryLayDown), st.lists(CARDS, max_size=9).map(tuple)),
    st.tuples(st.just(actions.TryLayOffAll)),
)


@settings(max_examples=150)
@given(st.lists(TRIES, max_size=4), st.booleans())
def test_any_try_is_played_or_asked_about_or_refused_in_words(tries, is_down):
    table = ["9S 9D 9C / 5H JK 7H 8H"] if is_down else []
    held = "6H 9H JK 7S 7D 7C 7H 8H AS"
    finger = Finger(drawn(held, OTHER, table=table, rules="shanghai-us", contract="TE"))
    for kind, *details in tries:
        before = len(finger.played)
        scene = finger.tries(kind, *details).scene
        assert [len(finger.played) > before, bool(scene.question), bool(scene.reply)].count(
            True
        ) == 1
