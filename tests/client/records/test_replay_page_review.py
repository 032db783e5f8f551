"""The review on the exported page, and trying a move again, in a real browser."""

import re
from pathlib import Path

from carioca_client.records.auditing.files import AuditedFile
from carioca_client.records.replay.as_page import page_of_log
from carioca_client.records.replay.mistakes import StoryReview
from carioca_client.records.replay.story import Story
from carioca_client.records.review.game_review import review_game
from carioca_engine.moves import Discard
from carioca_engine.review.judging import judge
from carioca_protocol.log.audit import audit_log
from tests.support.languages import ENGLISH
from tests.support.offline import carioca
from tests.support.replay_pages import sloppy_game


def worst_of(story, seat=None):
    worst = (it for player in review_game(story.audit, seat) for it in player.worst)
    return sorted(worst, key=lambda it: (it.hand, it.move))


def view_at(story, mistake):
    return story.chapters[mistake.hand - 1].playback_at(mistake.move - 1).cards.views[mistake.seat]


def test_the_page_jumps_from_each_mistake_to_the_next_as_its_player_saw_it(replay):
    story = replay.open(sloppy_game(), review=True)
    mistakes = worst_of(story)
    assert len(mistakes) > 4
    for number, mistake in enumerate([*mistakes, mistakes[0]]):
        replay.click("#next-mistake" if number else "#mistake")
        assert replay.text("#retry-count") == f"{number % len(mistakes) + 1}/{len(mistakes)}"
        assert replay.text("#question").startswith(f"Here {mistake.name} chose to")
        assert replay.held(mistake.seat) == sorted(view_at(story, mistake).cards)
        assert replay.held(1 - mistake.seat) == []
        assert replay.each("#eyes", "it.value") == [f"As {mistake.name} saw it"]
    replay.press("Escape")
    assert replay.text("#place").startswith(f"{mistakes[0].move - 1}/")
    assert replay.each("#eyes", "it.value") == ["All cards open"]


def test_each_discard_that_is_tried_gets_the_reviews_own_judgement(replay):
    story = replay.open(sloppy_game(), review=True)
    mistakes = worst_of(story)
    mistake = next(it for it in mistakes if isinstance(it.assessment.better, Discard))
    replay.unfold()
    replay.click(f"[data-retry='{mistakes.index(mistake)}']")
    view, heard = view_at(story, mistake), set()
    for move in view.legal_moves():
        if isinstance(move, Discard):
            replay.click(f"#discards [data-card='{move.card}']")
            good = replay.text("#response").startswith("Good!")
            assert good == (judge(view, move).fault is None)
            heard.add(good)
    assert heard == {True, False}
    replay.click("#answer")
    assert replay.text("#response") in " ".join(replay.text("#review").split())
    assert replay.text("#retry-count").endswith(f"/{len(worst_of(story, mistake.seat))}")


def test_without_scripts_the_review_can_still_be_read(replay):
    story = replay.open(sloppy_game(), eyes=1, review=True, scripts=False)
    assert replay.texts("#review > details > summary") == ["Sur"]
    assert f"move {worst_of(story, 1)[0].move}" in replay.text("#review")
    assert replay.each("#review button", "it.hidden")[0]


def test_through_a_gateway_the_end_screens_link_opens_at_the_review(replay, served):
    guest = served.start().guest("Norte", secure=False, source="127.0.0.1")
    guest.act("CreateTable", name="mesa", rules="corta")
    guest.wait_for(lambda scene: scene["place"] == "waiting_room")
    guest.act("ChangeSetting", setting="hands", value="TT")
    guest.act("SeatBots", level="medium", count=1)
    guest.act("StartGame")
    guest.play_out()
    game = re.search('"game":"(.*?)"', guest.events[-1][1])[1]
    url = f"http://127.0.0.1:{served.port}/replay?game={game}#review"
    for name, value in guest.cookies.items():
        replay.tab.call("Network.setCookie", name=name, value=value, url=url)
    replay.tab.open(url)
    replay.value("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
    assert 0 <= replay.boxes("#review h2")[0]["top"] < replay.value("innerHeight")
    assert replay.texts("#review > details[open] > summary") == ["Norte"]
    assert "Norte played in a browser" in replay.text(".banner")
    assert len(replay.held(0)) == 12


def test_a_guests_page_unfolds_their_own_review():
    for name, unfolded in (("Sur", 1), ("Nobody", 0)):
        page = page_of_log(sloppy_game(), ENGLISH, name).html
        assert page.count("<details open>") == unfolded


def test_a_review_shared_among_processes_is_the_same(monkeypatch):
    monkeypatch.setattr(
        "carioca_client.records.review.game_review._is_worth_sharing", lambda _: True
    )
    story = Story(ENGLISH, AuditedFile(Path(), audit_log(sloppy_game())))
    review = StoryReview(story)
    review.start(None, cores=2)
    assert review.players(None) == review_game(story.audit)


def test_the_review_can_be_left_out(capsys, tmp_path):
    (tmp_path / "game.carioca").write_bytes(sloppy_game())
    export = "replay", str(tmp_path / "game.carioca"), "--export", "html"
    assert 'id="review"' in carioca(capsys, *export).out
    assert 'id="review"' not in carioca(capsys, *export, "--no-review").out
