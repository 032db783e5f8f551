"""Clumsy thumbs: only a gesture that is completed on its target plays a move."""

import math
from random import Random

from msgspec import structs

from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam.actions import UndoMove
from carioca_engine.moves import BUY, DRAW, PASS, TAKE, Discard, LayOff
from tests.support.positions import card, discard, drawn, position
from tests.support.staged_page import do, held, meld

OTHER = "2S 3S 4D 6D 8C 10C QD KH"
SCATTERED = "3H 5D 7C 9S JH KD AS 4C"
READY = "7H 7S 7D 9S 9D 9C KD 2H"
MELDS = ["5H 6H 7H 8H / QS QD QC", "9S 9D 9C / 3C 4C JK 6C"]
PILES = {"stock": do("draw"), "discards": do("take")}
RING_PX = 2  # a lit place includes the inner edge of its ring
TREMBLE_PX = 16  # a finger that moves less than this has tapped


def moved(point, x=0, y=0):
    return {"x": point["x"] + x, "y": point["y"] + y}


def is_on(point, box):
    across = box["left"] - RING_PX <= point["x"] <= box["right"] + RING_PX
    return across and box["top"] - RING_PX <= point["y"] <= box["bottom"] + RING_PX


def offered_a_buy(staged, **settings):
    table = staged.sit_at(position(SCATTERED, OTHER, OTHER, rules="may-i"), **settings)
    table.cards.public.turn = 1
    table.play_as(1, DRAW)
    staged.relay()
    return table


def test_clumsy_gestures_play_only_what_was_completed_on_its_target(staged):
    """Each is aimed at something that plays, and ends on it, beside it, or is broken off."""
    random, outcomes = Random(24), []
    staged.hold_timers(shorter_than_ms=999)

    def near(selector, reach):
        return moved(staged.middle(selector), *(random.uniform(-reach, reach) for _ in "xy"))

    def gesture(start, end):
        """Returns whether the finger was lifted, and not interrupted."""
        ending = random.choice(["touchEnd"] * 5 + ["touchCancel"])
        staged.drag(start, end, ending)
        return ending == "touchEnd"

    def at_a_pile():
        buying = random.random() < 0.4
        if buying:
            table = offered_a_buy(staged, aids=False)
            staged.page.evaluate("timers.splice(0).forEach(it => it())")
        else:
            table = staged.sit_at(position(SCATTERED, OTHER), aids=False)
        name = random.choice(list(PILES))
        pile, hand = staged.box(PILES[name]), staged.box(".rail")
        start = near(PILES[name], 25)
        end = random.choice([near(".hand", 90), near(PILES[name], 70), moved(start, 4, 4)])
        tapped = math.dist(start.values(), end.values()) < TREMBLE_PX and is_on(start, pile)
        completed = gesture(start, end) and (tapped or is_on(end, hand))
        meant = {"stock": PASS if buying else DRAW, "discards": BUY if buying else TAKE}[name]
        return table.played, [meant] if completed else []

    def with_a_card():
        table = staged.sit_at(drawn("9H KD 2S", OTHER, table=MELDS, contract="TE"), aids=False)
        targets = {
            do("take"): Discard(card("9H")),
            meld(0): LayOff(0, card("9H")),
            meld(2): LayOff(2, card("9H")),
        }
        boxes = {move: staged.box(selector) for selector, move in targets.items()}
        end, lifted = near(random.choice(list(targets)), 60), True
        if random.random() < 0.6:
            lifted = gesture(held("9H"), end)
        elif not is_on(end, staged.box(".prompt")):  # its button is a target too
            staged.tap(held("9H"))
            staged.tap_at(end)
        staged.page.evaluate("document.querySelector('.seat-name').click()")  # puts the card back
        return table.played, [move for move, box in boxes.items() if lifted and is_on(end, box)]

    for number in range(60):
        played, allowed = random.choice([at_a_pile, with_a_card])()
        assert played in ([], allowed), number
        outcomes.append(bool(played))
    assert 10 < sum(outcomes) < 50


def test_a_drag_from_a_pile_that_is_given_up_plays_nothing(staged):
    for at, picked in ((position(SCATTERED, OTHER), []), (drawn(SCATTERED, OTHER), [held("KD")])):
        table = staged.sit_at(at)
        staged.tap(*picked)
        for pile in PILES.values():
            staged.drag(pile, moved(staged.middle(pile), y=30))
        assert table.played == []


def test_a_card_let_go_beside_the_discards_goes_back(staged):
    table = staged.sit_at(drawn(SCATTERED, OTHER))
    pile = staged.box(do("take"))
    staged.drag(held("KD"), {"x": pile["right"] + 15, "y": pile["top"] + 20})
    assert (table.played, staged.each('[aria-pressed="true"]', "1")) == ([], [])
    staged.drag(held("KD"), do("take"))
    assert table.played == [discard("KD")]


def test_a_tap_on_a_pile_does_not_answer_a_buy_that_has_only_just_appeared(staged):
    staged.hold_timers(shorter_than_ms=999)
    table = offered_a_buy(staged)
    staged.tap(*PILES.values())
    assert table.played == []
    staged.page.evaluate("timers.forEach(it => it())")
    staged.tap(do("take"))
    assert table.played == [BUY]


def test_a_double_tap_on_cancel_lays_nothing_down_however_slow(staged):
    table = staged.sit_at(drawn(READY, OTHER))
    for pause in (0.2, 0.8, 1.5):
        staged.each(do("choose_cards"), "it.click()")
        box = staged.box(do("cancel"))
        for after in (1, pause):
            staged.tap_at({"x": box["left"] + 12, "y": box["top"] + 20}, after)
        assert table.played == [], pause
    assert staged.each(do("cancel"), "1"), "the slowest second tap only began choosing again"


def test_two_quick_taps_on_neighbouring_cards_pick_both(staged):
    staged.sit_at(drawn(READY, OTHER))
    staged.tap(do("choose_cards"))
    first = staged.box(f"{do('pick')}:first-child")
    edge = {"x": first["right"], "y": first["top"] + 25}
    staged.tap_at(moved(edge, x=-8))
    staged.tap_at(moved(edge, x=8), after=0.2)
    assert len(staged.each('[aria-pressed="true"]', "1")) == 2


def test_on_ones_own_turn_the_free_take_comes_first_and_a_buy_is_asked_about(staged):
    table = staged.sit_at(position(SCATTERED, OTHER, OTHER, rules="shanghai-us"))
    assert staged.each(".prompt button", "it.dataset.do") == ["take", "buy"]
    staged.tap(do("buy"))
    assert table.played == []
    assert "free to take" in staged.text(".sheet h2")
    staged.tap(do("yes"))
    assert table.played == [BUY]


def test_undo_is_a_button_for_as_long_as_the_scene_offers_it(staged):
    scene = staged.sit_at(drawn(SCATTERED, OTHER)).presenter.scene()
    assert staged.each(f"{do('undo')}:visible", "1") == []
    staged.show(structs.replace(scene, undo=offer(staged.words, "undo", UndoMove(scene.moment))))
    staged.tap(do("undo"))
    assert staged.sent == [UndoMove(scene.moment)]
