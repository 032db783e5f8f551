"""The replay's viewer."""

import json
import re
import sys
from functools import partial
from random import Random

import pytest

from carioca_client.records.auditing.files import audit_file
from carioca_client.records.replay.mistakes import StoryReview, worst_mistakes
from carioca_client.records.replay.story import Story
from carioca_client.records.review.game_review import review_game
from carioca_client.terminal.replay.viewer import Overlay, Viewer
from carioca_client.terminal.screen.lines import text_of, width_of
from carioca_client.words.coaching import hint
from carioca_client.words.narration import move_command
from carioca_client.words.wording import cards_text
from carioca_engine.cards import read_cards
from carioca_protocol.log import records
from carioca_protocol.log.versions import LOG_1
from tests.support.languages import ENGLISH
from tests.support.offline import carioca
from tests.support.replay_pages import sloppy_game
from tests.support.saved_logs import BUYING, DAMAGED, LOG
from tests.support.signed_games import (
    NAMES,
    log_of,
    person,
    place_of,
    records_of,
)


@pytest.fixture
def viewer_of(saved):
    return lambda log=LOG, eyes=None: Viewer(Story(ENGLISH, audit_file(saved(log))), eyes)


def screen(viewer, width=100, height=30):
    return "\n".join(map(text_of, viewer.draw(width, height)))


def test_stepping_back_shows_just_what_stepping_forward_did(viewer_of):
    viewer = viewer_of()
    forward = [screen(viewer)]
    while not viewer.cursor.at_the_end:
        viewer.cursor.step(1)
        forward.append(screen(viewer))
    assert len(set(forward)) == sum(chapter.length + 2 for chapter in viewer.story.chapters)
    assert "won the game" in forward[-1]
    for expected in reversed(forward[:-1]):
        viewer.cursor.step(-1)
        assert screen(viewer) == expected


@pytest.mark.parametrize("height", [30, 12])
def test_the_player_who_is_followed_is_not_called_you(viewer_of, height):
    viewer, shown = viewer_of(eyes=1), ""
    while not viewer.cursor.at_a_summary:
        shown += screen(viewer, height=height)
        viewer.cursor.step(1)
    assert "They need" in shown
    assert not re.search(r"\b(you|your)\b", shown, re.IGNORECASE)


def test_jumping_by_turn_stops_where_a_player_is_about_to_draw(viewer_of):
    viewer = viewer_of(BUYING)
    for turns in (1, 2, 3, 4):
        viewer.cursor.step_turn(1)
        public = viewer.cursor.chapter.playback_at(viewer.cursor.place).public
        assert (public.turns, public.phase.name) == (turns, "DRAW")
    viewer.cursor.step(1)
    viewer.cursor.step_turn(-1)
    viewer.cursor.step_turn(-1)
    assert viewer.cursor.chapter.playback_at(viewer.cursor.place).public.turns == 3


@pytest.mark.parametrize(
    ("typed", "place"), [("2", (1, 0)), ("2.7", (1, 7)), (".3", (0, 3)), ("9", (0, 0))]
)
def test_a_typed_hand_and_move_is_jumped_to(viewer_of, typed, place):
    viewer = viewer_of()
    viewer.typed = typed
    viewer.go_to_typed()
    assert (viewer.cursor.hand, viewer.cursor.place) == place
    assert ("hands 1 to 2" in screen(viewer)) == (typed == "9")


def test_one_seats_eyes_see_their_own_cards_only(viewer_of, capsys, saved):
    dealt = json.loads(carioca(capsys, "replay", str(saved()), "--export", "json").out)["hands"][0]
    norte, sur = (set(cards_text(read_cards(" ".join(it))).split()) for it in dealt["dealt"])
    viewer = viewer_of()

    def shown():
        return set(re.findall(r"\d*\w[♠♥♦♣]|JK", screen(viewer, 80, 20)))

    assert shown() >= norte | sur
    viewer.change_eyes()
    upcard = cards_text(read_cards(dealt["upcard"]))
    assert shown() >= norte
    assert len(shown() & (sur - norte - {upcard})) == 0


def test_the_expert_advises_from_the_view_of_whoever_decides(viewer_of):
    viewer = viewer_of(BUYING)
    viewer.coaching = True
    for _ in range(25):
        playback = viewer.cursor.chapter.playback_at(viewer.cursor.place)
        text = " ".join(screen(viewer, 120).split())
        seat = NAMES.index(re.search(r"Expert, in (\w+)'s place", text)[1])
        move, reason = hint(ENGLISH, playback.cards.views[seat])
        assert seat in playback.public.deciders()
        assert f"{move_command(ENGLISH, move)}. {reason}" in text
        assert re.search(rf"That is what {NAMES[seat]} did|{NAMES[seat]} chose", text)
        viewer.cursor.step(1)


def test_the_expert_does_not_give_away_cards_that_the_view_hides(viewer_of):
    viewer = viewer_of()
    viewer.coaching, viewer.eyes = True, 1 - viewer.cursor.chapter.logged.deal.starter
    assert "with cards that this view hides" in screen(viewer)


def test_a_log_that_fails_opens_on_the_audit_and_keeps_saying_so(viewer_of):
    viewer = viewer_of(DAMAGED)
    assert "signature does not match" in screen(viewer)
    viewer.back_to_the_table()
    assert "Audit: INVALID" in screen(viewer)


def test_names_change_at_the_move_where_the_seat_did(viewer_of):
    listed = [records.in_version(LOG_1, record) for record in records_of(LOG)]
    cut = place_of(listed, records.Played, 4)
    viewer = viewer_of(
        log_of([*listed[:cut], records.SeatVoted((0,), 1, person("Este")), listed[cut]])
    )
    viewer.cursor.go(0, 3)
    assert "Este" not in screen(viewer)
    viewer.cursor.step(1)
    assert "Este took the seat of Sur" in screen(viewer)
    assert re.search(r"Este +\d+ +0", screen(viewer))


@pytest.mark.parametrize("log", [BUYING, BUYING[:-700]], ids=["whole", "cut"])
def test_any_place_fits_any_window(viewer_of, log):
    viewer, rng = viewer_of(log), Random(1)
    for _ in range(60):
        viewer.cursor.go(rng.randrange(2), rng.randrange(150))
        viewer.eyes, viewer.coaching = rng.choice([None, 0, 2]), rng.random() < 0.3
        viewer.overlay = rng.choice([None, None, None, *Overlay])
        if rng.random() < 0.2:
            viewer.retry_mistake(1)
        width, height = rng.choice([(80, 24), (40, 12), (160, 50), (12, 3)])
        lines = viewer.draw(width, height)
        assert (len(lines), max(map(width_of, lines)) <= width) == (height, True)


def test_the_viewer_goes_round_the_reviews_worst_mistakes_in_the_order_of_play(viewer_of):
    viewer = viewer_of(sloppy_game())
    worst = [mistake for player in review_game(viewer.story.audit) for mistake in player.worst]
    places = sorted((it.hand - 1, it.move - 1, it.name) for it in worst)
    assert len(places) > 4
    for hand, place, name in [*places, places[0]]:
        viewer.retry_mistake(1)
        assert (viewer.cursor.hand, viewer.cursor.place) == (hand, place)
        assert f"Here {name} chose to" in screen(viewer, 80, 24)
        assert f"As {name} saw it" in screen(viewer, 80, 24)
    viewer.retry_mistake(-1)
    assert (viewer.cursor.hand, viewer.cursor.place) == places[-1][:2]


def test_in_one_seats_view_only_that_players_mistakes_and_review_are_shown(viewer_of):
    viewer = viewer_of(sloppy_game(), eyes=1)
    viewer.show(Overlay.REVIEW)
    assert ("Sur" in screen(viewer), "Norte" in screen(viewer)) == (True, False)
    for _ in range(7):
        viewer.retry_mistake(1)
        assert "Here Sur chose to" in screen(viewer)


def test_a_game_with_no_mistakes_says_so(viewer_of):
    viewer = viewer_of(log_of(records_of(LOG)[:6]))
    viewer.retry_mistake(1)
    assert "found no mistakes" in screen(viewer)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_move_is_tried_again_in_a_real_terminal(saved):
    from tests.support.terminal import ENTER, RIGHT, Terminal

    story = Story(ENGLISH, audit_file(saved(sloppy_game())))
    review = StoryReview(story)
    retry = review.retry(worst_mistakes(review.players(None))[0])
    good = [choice.good for choice in retry.choices]
    with Terminal("carioca", "replay", saved(sloppy_game())) as terminal:
        wait_for = partial(terminal.wait_for, cursor=False)
        wait_for("m mistakes")
        terminal.type("m", *[RIGHT] * good.index(False), ENTER)
        wait_for(r"(?s)There is a better one.*Mistake 1/")
        terminal.type(*[RIGHT] * ((good.index(True) - good.index(False)) % len(good)), ENTER)
        wait_for("Good!")
        terminal.type("e")
        wait_for(re.escape(retry.answer[:20]))
        terminal.type("m")
        wait_for("Mistake 2/")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_viewer_answers_its_keys_in_a_real_terminal(saved):
    from tests.support.terminal import ENTER, LEFT, RIGHT, Terminal

    with Terminal("carioca", "replay", saved()) as terminal:
        wait_for = partial(terminal.wait_for, cursor=False)
        wait_for(r"Move 0/.*All cards open.*Audit: VALID")
        terminal.type(RIGHT, RIGHT, RIGHT, LEFT, "v")
        wait_for(r"Move 2/.*As Norte saw it")
        terminal.type("2.4", ENTER)
        wait_for(r"(?s)Hand 2/2.*Move 4/")
        terminal.type("++++ ")
        wait_for(r"Move 1\d/.*Playing")
        terminal.process.terminate()
        assert (terminal.wait_for_exit(), terminal.is_raw) == (0, False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("flags", "variables"), [(["--ascii"], {}), ([], {"CARIOCA_ASCII": "1"})])
def test_the_viewer_draws_in_ascii_if_asked(saved, flags, variables):
    from tests.support.terminal import Terminal

    with Terminal("carioca", "replay", saved(), *flags, **variables) as terminal:
        terminal.wait_for("Audit: VALID", seconds=15, cursor=False)
        assert terminal.output.isascii()
