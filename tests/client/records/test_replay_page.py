"""The exported page's step-through, in a real browser."""

import json
import re

import pytest
from msgspec.structs import replace

from carioca_client.files.saved_games import SavedGames
from carioca_client.records.auditing.files import audit_file
from carioca_client.records.replay.as_json import as_json
from carioca_client.records.replay.as_page import as_page, page_of_log
from carioca_client.records.replay.story import Story
from carioca_client.words.rules_words import contract_words
from carioca_client.words.wording import card_text
from carioca_engine.cards import JOKER, read_cards
from carioca_engine.moves import Buy, LayDown, SwapToHand
from carioca_protocol.system.home import home
from tests.support.languages import ENGLISH
from tests.support.replay_pages import LONG_NAMES, wild_game
from tests.support.signed_games import (
    NAMES,
    records_of,
    resigned,
    rules_with,
    short_game,
    signed_game,
)

LOG = signed_game(rules_with("may-i", hands=["TT", "TE"], deal=10), NAMES, seed=2)
ATTACK = "</script><img src=x onerror=alert(1)>&amp;\"'"


def as_cards(hands):
    return [sorted(read_cards(" ".join(cards))) for cards in hands]


def test_the_page_refers_to_nothing_outside_itself_and_keeps_no_local_path(tmp_path):
    SavedGames(home()).save_log(records_of(LOG)[0], LOG)
    (tmp_path / "rival.carioca").write_bytes(resigned(records_of(LOG)))
    page = as_page(Story(ENGLISH, audit_file(tmp_path / "rival.carioca")), None, None).html
    assert "two different versions" in page
    assert tmp_path.name not in page
    assert not re.search(r'https?:|src=|url\(|href="[^#]', page)


def test_a_page_made_from_bytes_takes_nothing_from_this_computer_and_states_its_policy():
    rival = resigned(records_of(short_game()))
    before = page_of_log(rival, ENGLISH)
    SavedGames(home()).save_log(records_of(short_game())[0], short_game())
    assert page_of_log(rival, ENGLISH) == before
    assert before.policy.replace("'", "&#39;") in before.html
    assert set(re.findall(r"'(\w+)", before.policy)) == {"none", "sha256"}


def test_the_page_steps_through_the_cards_that_the_log_holds(replay):
    story = replay.open(LOG)
    hands = json.loads(as_json(story, None))["hands"]
    assert list(map(replay.held, range(4))) == as_cards(hands[0]["dealt"])
    for _ in range(3):
        replay.click("#forward")
    replay.click("#back")
    assert replay.text("#told") == story.chapters[0].told[1].sentence(ENGLISH, None)
    replay.click("#last")
    assert list(map(replay.held, range(4))) == as_cards(hands[0]["result"]["leftovers"])
    assert "won the hand" in replay.text("#told")
    for index, meld in enumerate(story.chapters[0].logged.public.melds):
        assert replay.cards(f"[data-place=meld-{index}]") == sorted(meld.cards)
    replay.click("#forward")
    assert list(map(replay.held, range(4))) == as_cards(hands[1]["dealt"])
    replay.click("#play")
    assert replay.text("#play") == "Pause"
    assert replay.text("#place")[:2] != "0/"
    assert len(replay.tab.happened("Network.requestWillBeSent")) == 1


def test_through_one_seats_eyes_the_others_cards_are_face_down(replay):
    story = replay.open(LOG, eyes=1)
    assert [bool(replay.held(seat)) for seat in range(4)] == [False, True, False, False]
    steps = "Array.from({length: 30}, () => (forward.click(), told.textContent))"
    told = [sentence.replace("\ufe0e", "") for sentence in replay.value(steps)]
    assert told == [each.sentence(ENGLISH, 1) for each in story.chapters[0].told[:30]]


def test_the_chosen_view_reaches_the_hands_in_words(replay):
    def shown_drawing():
        return set(re.findall(r"(\w+) (?:drew \S+ from|bought \S+ and got)", replay.text("main")))

    replay.open(LOG, eyes=2)
    replay.unfold()
    assert shown_drawing() == {"Este"}
    replay.choose("#eyes", 2)
    assert shown_drawing() == {"Sur"}
    replay.choose("#eyes", 0)
    assert shown_drawing() == set(NAMES)


def test_after_back_the_menus_and_the_table_are_as_they_were_left(replay):
    def shown():
        menus = replay.each("#hand, #eyes, #seek", "it.value")
        return menus, replay.text("#told"), list(map(replay.held, range(4)))

    replay.open(LOG)
    replay.choose("#eyes", 3)
    replay.go(1, 7)
    left = shown()
    replay.value(
        "(async () => { while (history.state?.cursor.place !== 7) await new Promise("
        "(go) => setTimeout(go, 20)); })()"
    )
    for leave in ("location = 'about:blank'", "history.back()"):
        replay.tab.events.clear()
        # Later, or the page might be gone before it had answered.
        replay.value(f"void setTimeout(() => {leave}, 50)")
        replay.tab.wait_for("Page.loadEventFired")
    assert shown() == left


@pytest.mark.parametrize("focused", ["#hand", "#eyes", "#seek"])
def test_left_and_right_change_the_move_whatever_has_the_focus(replay, focused):
    replay.open(LOG, width=1280)
    replay.each(focused, "it.focus()")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        replay.press(key)
    assert replay.text("#place").startswith("2/")
    assert replay.each("select", "it.selectedIndex") == [0, 0]


def test_with_eight_players_the_table_follows_the_turn_and_the_buttons_stay_put(replay):
    story = replay.open(signed_game(rules_with(hands=["TT"]), LONG_NAMES))
    replay.click("#forward")
    [button], followed = replay.boxes("#forward"), set()
    for told in story.chapters[0].told[1:25]:
        replay.value("forward.click()")
        [seat], [room] = replay.boxes(f"[data-place=seat-{told.seat}]"), replay.boxes(".seats")
        assert room["top"] - 1 <= seat["top"] < seat["bottom"] <= room["bottom"] + 1
        followed.add(told.seat)
    assert (len(followed), replay.boxes("#forward")) == (8, [button])
    assert replay.each(".seats", "it.scrollHeight > it.clientHeight") == [True]


def test_a_buy_marks_the_card_bought_with_those_that_came_with_it(replay):
    story = replay.open(LOG)
    buy = next(told for told in story.chapters[0].told if isinstance(told.move, Buy))
    replay.go(0, buy.number)
    marked = replay.each(f"[data-place=seat-{buy.seat}] .drawn", "Number(it.dataset.card)")
    assert sorted(marked) == sorted([buy.offered, *buy.drawn[buy.seat]])


def test_a_drawn_card_flies_face_up_only_for_eyes_that_see_it(replay):
    story = replay.open(LOG)
    draw = next(told for told in story.chapters[0].told if list(told.drawn) == [1])
    flying = "[...document.querySelectorAll('.flying')].map((it) => it.dataset.card ?? 'back')"
    for eyes, expected in ((2, str(draw.drawn[1][0])), (1, "back")):
        replay.choose("#eyes", eyes)
        replay.go(0, draw.number - 1)
        assert replay.value(f"(forward.click(), {flying})")[-1] == expected


def test_where_contracts_are_chosen_a_lay_down_names_its_own(replay):
    story = replay.open(signed_game(rules_with("loca", hands=["TT", "TE"]), NAMES[:2]))
    told = next(it for it in story.chapters[0].told if isinstance(it.move, LayDown))
    contract = contract_words(ENGLISH, told.move.contract)
    replay.go(0, told.number)
    assert contract in replay.text("#told")
    replay.unfold()
    assert contract in replay.text("#in-words ol")


def test_wild_cards_look_wild_and_a_swap_into_the_hand_is_told(replay):
    story = replay.open(wild_game())
    [chapter], wild = story.chapters, story.sheet.rules.wild_cards
    swap = next(told for told in chapter.told if isinstance(told.move, SwapToHand))
    replay.go(0, swap.number)
    assert f"{card_text(swap.move.card)} " in replay.text("#told")
    assert replay.each(".held .drawn", "Number(it.dataset.card)") == [swap.move.joker]
    looks = []
    for place in range(0, chapter.length, 30):
        replay.go(0, place)
        looks += replay.each(".held .card", "[Number(it.dataset.card), it.matches('.wild')]")
    assert all(looks_wild == (card in wild) for card, looks_wild in looks)
    assert any(looks_wild and card != JOKER for card, looks_wild in looks)
    replay.click("#last")
    for index, meld in enumerate(chapter.logged.public.melds):
        shown = replay.each(f"[data-place=meld-{index}] .card", "it.matches('.wild')")
        assert [place for place, it in enumerate(shown) if it] == list(meld.joker_places)


def test_names_stay_text_even_if_one_got_past_the_logs_own_checks(replay):
    story = replay.story_of(LOG)
    story.header = replace(story.header, table=ATTACK)
    story.names[0] = ATTACK
    for chapter in story.chapters:
        chapter.names_at(0)[0] = ATTACK
    replay.open_story(story)
    assert replay.value("document.images.length") == 0
    for place in ("h1", ".ranking", "thead", "#eyes", ".seats", "#in-words"):
        assert ATTACK in replay.each(place, "it.textContent")[0]
