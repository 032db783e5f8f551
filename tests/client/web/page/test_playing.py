"""Taps, drags and keys at positions written as text, with a real presenter behind the page."""

import msgspec

from carioca_engine.cards import write_cards
from carioca_engine.moves import BUY, DRAW, TAKE, Discard, LayDown
from tests.support.positions import (
    card,
    discard,
    drawn,
    holding,
    lay_off,
    on_table,
    position,
)
from tests.support.staged_page import do, held, meld

OTHER = "2S 3S 4D 6D 8C 10C QD KH"
SCATTERED = "3H 5D 7C 9S JH KD AS 4C"
READY = "7H 7S 7D 9S 9D 9C KD 2H"
MELDS = ["5H 6H 7H 8H / QS QD QC", "9S 9D 9C / 3C 4C JK 6C"]

# The moment on show at the tap's own frame, and then each one that is drawn.
TAP_THEN_SCENES = """(scenes) => new Promise((done) => {
  const seen = [];
  const note = () => seen.push(document.body.dataset.moment);
  document.querySelector("[data-do=draw]").click();
  for (const scene of scenes)
    stream.dispatchEvent(new MessageEvent("scene", { data: JSON.stringify({ scene }) }));
  requestAnimationFrame(note);
  new MutationObserver((changes) => {
    changes.forEach(note);
    done(seen);
  }).observe(document.body, { attributeFilter: ["data-moment"] });
})"""


def lit(staged):
    return staged.each(".lit", "it.dataset.place")


def hand(staged):
    return write_cards(staged.each(do("pick"), "Number(it.dataset.card)"))


def test_a_usual_turn_is_three_taps(staged):
    table = staged.sit_at(position(SCATTERED, OTHER, stock="8D"))
    assert lit(staged) == ["stock", "pile"]
    staged.tap(do("draw"), held("KD"))
    assert lit(staged) == ["pile"]
    assert staged.each(".hand .drawn", "Number(it.dataset.card)") == [card("8D")]
    staged.tap(do("take"))
    assert table.played == [DRAW, discard("KD")]
    assert lit(staged) == []


def test_a_whole_turn_can_be_dragged(staged):
    table = staged.sit_at(position("9H KD 2S", OTHER, table=MELDS, upcard="QH", contract="TE"))
    staged.drag(do("take"), held("KD"))
    staged.drag(held("QH"), meld(1))
    staged.drag(held("9H"), meld(2))
    staged.drag(held("KD"), do("take"))
    assert table.played == [TAKE, lay_off("QH", 1), lay_off("9H", 2), discard("KD")]


def test_a_picked_card_lights_up_where_it_can_go(staged):
    table = staged.sit_at(drawn("9H KD 2S", OTHER, table=MELDS, contract="TE"))
    staged.tap(held("9H"))
    assert sorted(lit(staged)) == ["meld-0", "meld-2", "pile"]
    staged.tap(meld(0))
    assert table.played == [lay_off("9H", 0)]


def test_the_suggestion_is_laid_down_with_one_tap(staged):
    table = staged.sit_at(drawn(READY, OTHER))
    staged.tap(do("lay_down"))
    assert [type(move) for move in table.played] == [LayDown]
    assert hand(staged) == "2H KD"


def test_cards_chosen_by_hand_are_laid_down_once_they_are_right(staged):
    table = staged.sit_at(drawn("7H 7S 7D 9S 9D 9C KD KS KH", OTHER))
    staged.tap(do("choose_cards"), *map(held, ["KD", "KS", "KH", "7H", "7S", "9S"]))
    staged.tap(do("lay_down_chosen"))
    assert table.played == []
    assert staged.text(".toast.refusal")
    staged.tap(held("9S"), held("7D"), do("lay_down_chosen"))
    assert holding(table.cards, 0) == "9S 9D 9C"


def test_a_joker_goes_on_the_end_that_is_chosen(staged):
    table = staged.sit_at(drawn("JK KD 2S", OTHER, table=MELDS, contract="TE"))
    staged.tap(held("JK"), meld(0))
    assert table.played == []
    staged.tap(f'{do("choice")}:has([aria-label^="joker"])')
    assert on_table(table.cards).startswith("JK 5H 6H 7H 8H")


def test_a_joker_is_swapped_into_the_hand_and_a_wild_card_looks_wild(staged):
    at = drawn("5C 2H 2S KD", OTHER, table=["", MELDS[1]], contract="TE", rules="wikipedia")
    table = staged.sit_at(at)
    assert staged.each(".hand .wild", "Number(it.dataset.card)") == [card("2H")]
    staged.tap(held("5C"), meld(1))
    assert on_table(table.cards).endswith("3C 4C 5C 6C")
    assert "JK" in hand(staged)


def test_in_loca_the_contract_is_chosen(staged):
    cards = "7H 7S 7D 9S 9D 9C 3C 4C 5C 6C KD"
    table = staged.sit_at(drawn(cards, OTHER, rules="loca", hands=("TT", "TE", "EE")))
    staged.tap(do("lay_down"))
    assert table.played == []
    staged.tap(f'.sheet {do("lay_down")}:has([aria-label^="3 of clubs"])')
    assert table.played[0].contract == "TE"


def test_a_buy_is_not_answered_by_a_finger_that_was_already_on_its_way(staged):
    staged.hold_timers(shorter_than_ms=999)
    table = staged.sit_at(position(SCATTERED, OTHER, OTHER, rules="may-i"))
    table.cards.public.turn = 1
    table.play_as(1, DRAW)
    staged.relay()
    staged.tap(do("buy"))
    assert table.played == []
    staged.page.evaluate("timers.forEach(it => it())")
    staged.tap(do("buy"))
    assert table.played == [BUY]


def test_a_double_tap_leaves_a_card_picked_and_unplayed(staged):
    table = staged.sit_at(drawn(SCATTERED, OTHER))
    spot = staged.middle(held("KD"))
    staged.tap_at(spot)
    staged.tap_at(spot, after=0.2)
    assert staged.each(held("KD"), "it.ariaPressed") == ["true"]
    assert table.played == []


def test_stray_taps_and_slips_play_nothing(staged):
    table = staged.sit_at(drawn("9H KD 2S", OTHER, table=MELDS, contract="TE"))
    staged.tap(meld(0), do("take"), do("draw"), held("9H"), ".seat-name", do("take"))
    staged.drag(held("KD"), ".bar-title")
    staged.drag(held("KD"), do("draw"))
    assert table.played == []


def test_a_card_picked_before_drawing_does_not_take_the_discard(staged):
    table = staged.sit_at(position(SCATTERED, OTHER))
    staged.tap(held("KD"), do("take"))
    assert table.played == []
    assert "draw" in staged.text(".toast.refusal").lower()


def test_a_card_picked_while_waiting_is_put_back_when_the_turn_comes(staged):
    table = staged.sit_at(position(SCATTERED, OTHER))
    table.cards.public.turn = 1
    staged.tap(held("KD"))
    table.play_as(1, DRAW)
    table.play_as(1, discard("KH"))
    staged.relay()
    assert staged.each('[aria-pressed="true"]', "it") == []


def test_an_illegal_try_says_why(staged):
    table = staged.sit_at(drawn("9H KD 2S", OTHER, table=MELDS, contract="TE"))
    staged.tap(held("KD"), meld(0))
    assert table.played == []
    assert staged.text(".toast.refusal") == table.presenter.scene().reply.text


def test_the_hand_is_rearranged_by_dragging_and_sorted_again(staged):
    table = staged.sit_at(position(SCATTERED, OTHER))
    first, *middle, last = hand(staged).split()
    staged.drag(held(last), held(first))
    assert hand(staged).split() == [last, first, *middle]
    assert write_cards(table.presenter.scene().hand.cards) == hand(staged)
    staged.tap(do("sort"), f".sheet {do('sort')}:has-text('suit')")
    assert hand(staged).startswith("AS 9S")


def test_a_turn_is_played_with_the_keyboard_alone(staged):
    table = staged.sit_at(position("9H KD 2S", OTHER, table=MELDS, stock="8C", contract="TE"))

    def tab_to(selector):
        for _ in range(20):
            if staged.each(f"{selector}:focus", "1"):
                return
            staged.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    tab_to(do("draw"))
    staged.press("Enter")
    tab_to(held("9H"))
    staged.press("Space", "ArrowUp", "Enter")
    tab_to(do("pick"))
    staged.press("ArrowRight", "Enter")
    tab_to(do("discard"))
    staged.press("Enter")
    assert table.played[:2] == [DRAW, lay_off("9H", 2)]
    assert isinstance(table.played[2], Discard)
    assert staged.each(".hand :focus", "1") == [1]


def test_a_hint_points_at_the_card_and_then_at_its_place(staged):
    staged.sit_at(drawn("QH KD 2S", OTHER, table=MELDS, contract="TE"))
    staged.tap(do("hint"))
    assert staged.each(".advised", "Number(it.dataset.card)") == [card("QH")]
    assert "Q♥" in staged.text(".coach")
    staged.tap(held("QH"))
    assert staged.each(".advised", "it.dataset.meld") == ["1"]


def test_cards_fly_unless_less_motion_is_asked_for(staged):
    count_fliers = """new MutationObserver(changes => {
      for (const { addedNodes } of changes) window.fliers += addedNodes.length;
    }).observe(document.body, { childList: true }); window.fliers = 0"""
    for motion, expected in (("no-preference", 1), ("reduce", 0)):
        staged.open(motion=motion).sit_at(position(SCATTERED, OTHER))
        staged.page.evaluate(count_fliers)
        staged.tap(do("draw"))
        assert staged.page.evaluate("fliers") == expected


def test_a_tap_is_painted_before_the_scenes_that_answer_it(staged):
    scene = staged.sit_at(position(SCATTERED, OTHER)).presenter.scene()
    answers = [{**msgspec.to_builtins(scene), "moment": moment} for moment in ("sent", "made")]
    seen = staged.page.evaluate(TAP_THEN_SCENES, answers)
    assert seen == [scene.moment, "made"]
