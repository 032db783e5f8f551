"""What holds for every level, under any rules."""

import pickle
from copy import deepcopy
from random import Random

import pytest
from msgspec import structs

from carioca_engine.bots import LEVELS
from carioca_engine.cards import JOKER
from carioca_engine.hand import Hand
from carioca_engine.moves import Discard, LayOff
from carioca_engine.refusal import Refusal
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.presets import PRESETS, preset
from carioca_engine.self_play import next_move, play_game, play_hand
from carioca_engine.sheet import Ending, ScoreSheet
from tests.support.house_settings import any_rules
from tests.support.positions import drawn


def seated(*levels, seed=0):
    return [LEVELS[level](Random(seed + seat)) for seat, level in enumerate(levels)]


def one_hand_of(name, number):
    rules = preset(name)
    hands = rules.hands if rules.order == "free" else (rules.hands[number],)
    deal, buys = rules.deal_in(number), rules.buys_in(number)
    return structs.replace(rules, hands=hands, draw_hands=0, deal=deal, buys=buys)


def can_play(rules, players):
    try:
        check_playable(rules, players)
    except Refusal:
        return False
    return True


def with_hidden_cards_rearranged(hand, seat, rng):
    """The same table, but the stock and the rivals' cards have changed places."""
    other = deepcopy(hand)
    piles = [other.stock, *(view.cards for view in other.views if view.seat != seat)]
    hidden = [card for pile in piles for card in pile]
    rng.shuffle(hidden)
    for pile in piles:
        pile[:] = [hidden.pop() for _ in pile]
    assert other.stock != hand.stock
    return other


def test_the_levels_are_listed_from_weakest_to_strongest():
    assert list(LEVELS) == ["random", "easy", "medium", "expert"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("name", "number"), [("chilena", 8), ("loca", 0), ("shanghai-us", 1)])
def test_a_move_does_not_change_when_unseen_cards_are_rearranged(level, name, number):
    rng = Random(1)
    hand = Hand(ScoreSheet(one_hand_of(name, number), 4), 0, Random(2).shuffle)
    bots = seated("medium", "medium", "medium", "medium")
    compared = 0
    while not hand.public.ending and compared < 12:
        if rng.random() < 0.2:
            seat = hand.public.deciders()[0]
            other = with_hidden_cards_rearranged(hand, seat, rng)
            moves = {LEVELS[level](Random(3)).choose(it.views[seat]) for it in (hand, other)}
            assert len(moves) == 1
            compared += 1
        hand.play(*next_move(hand, bots))
    assert compared >= 8


def test_expert_moves_the_same_from_a_copy_of_the_view_with_any_seed():
    hand = Hand(ScoreSheet(one_hand_of("continental", 4), 3), 0, Random(4).shuffle)
    bots = seated("expert", "expert", "expert")
    while not hand.public.ending:
        view = hand.views[hand.public.deciders()[0]]
        sent = pickle.dumps(view)
        assert seated("expert", seed=9)[0].choose(pickle.loads(sent)) == bots[0].choose(view)
        assert pickle.dumps(view) == sent
        hand.play(*next_move(hand, bots))


@pytest.mark.parametrize("seed", range(30))
def test_easy_and_expert_make_only_legal_moves_under_any_house_rules(seed):
    rng = Random(seed)
    rules = structs.replace(any_rules(rng), max_turns=40)
    players = rng.choice([count for count in range(2, 9) if can_play(rules, count)])
    others = rng.choices(["expert", "easy", "random"], k=players - 2)
    assert play_game(rules, seated("expert", "easy", *others), rng).finished


@pytest.mark.parametrize("level", ["easy", "expert"])
@pytest.mark.parametrize("name", PRESETS)
def test_a_table_of_one_level_finishes_the_last_hand_of_every_preset(level, name):
    hand = Hand(ScoreSheet(one_hand_of(name, -1), 3), 0, Random(5).shuffle)
    play_hand(hand, seated(level, level, level))
    assert hand.public.ending is Ending.OUT


@pytest.mark.parametrize(
    ("better", "worse", "hands"), [("expert", "medium", 50), ("medium", "easy", 200)]
)
def test_each_level_wins_more_hands_than_the_one_below(better, worse, hands):
    sheet = ScoreSheet(one_hand_of("clasica", 2), 2)
    wins = 0
    for seed in range(hands):
        hand = Hand(sheet, seed % 2, Random(seed).shuffle)
        play_hand(hand, seated(better, worse, seed=seed))
        wins += hand.result().winner == 0
    assert wins > hands / 2 + hands**0.5  # equals would, about one time in forty


def test_easy_overlooks_some_lay_offs_but_never_throws_a_joker_by_mistake():
    view = drawn("7C JK KD 3S", "2H 2S 5D", table=["7S 7H JK / 9S 9H JK"]).views[0]
    moves = [seated("easy", seed=seed)[0].choose(view) for seed in range(100)]
    assert 60 < sum(isinstance(move, LayOff) for move in moves) < 95
    assert Discard(JOKER) not in moves
