"""Every screen, from the scenes of real games."""

import re
from pathlib import Path

import pytest
from msgspec import structs

from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import Grid, GridRow, Item, Items, Page
from carioca_client.presenter.seam.scene import ChatLine, Cue, Remark
from carioca_client.presenter.seam.table import ShownMove
from carioca_client.words.wording import Words
from tests.support.needs import lacking
from tests.support.scene_tour import MARKUP, NAMES, tour
from tests.support.staged_page import FOLDER, LAPTOP, PHONE, do

AXE = Path(__file__).parents[4] / "node_modules/axe-core/axe.min.js"
SERIOUS = """axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations
  .filter(it => ["serious", "critical"].includes(it.impact))
  .map(it => `${it.id}: ${it.nodes[0].html.slice(0, 100)}`))"""
TOO_WIDE = "it.scrollWidth > it.clientWidth + 1 ? it.className : ''"
CODES = r"\b(TT[TE]*|TEE?|EEE?|Ere|JK|may-i|servidor|llave)\b|\w\*|†|\+ [AJQK] \d"
LATE = 10**6  # a serial


@pytest.fixture(scope="module")
def scenes():
    return tour()


def _entrances_answers(staged):
    name = NAMES[0]

    def answer(code, key):
        return {"code": code, "name": name, "message": staged.words.say(key, name=name)}

    staged.enter(name, {"/enter": answer("tidied", "web_refused.web_name_shortened")})
    yield "shortened name"
    known = answer("known_name", "web_refused.web_name_in_use")
    asked = {"code": "asked", "name": name, "message": "4827", "token": "secret"}
    staged.enter(name, {"/enter": known, "/claim": asked, "/claim/outcome": {"code": "waiting"}})
    yield "known name"
    staged.page.press(do("yes"), "Enter")
    staged.page.wait_for_selector(".claim-code")
    yield "code for the host"


def every_screen(staged, scenes, **look):
    """Each is on the page while its name is yielded."""
    staged.open(name=None, **look)
    yield "entrance"
    yield from _entrances_answers(staged)
    staged.open(**look)
    for name, scene in scenes.items():
        staged.show(scene)
        yield name
    own = [("play", "menu"), ("play", "say"), ("play", "sort"), ("lobby", "create")]
    for name, button in [*own, ("small waiting room", "invite")]:
        staged.show(scenes[name])
        staged.each(f"{do(button)}:visible", "it.click()")
        assert staged.page.get_by_role("dialog").is_visible()
        yield button
        staged.press("Escape")


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (LAPTOP, "dark")])
def test_axe_finds_nothing_serious(staged, scenes, size, scheme):
    if not AXE.exists():
        lacking("axe-core, from `npm ci`")
    found = {}
    for name in every_screen(staged, scenes, size=size, scheme=scheme, language="es"):
        if not staged.page.evaluate("'axe' in window"):
            staged.page.evaluate(AXE.read_text("utf-8"))
        found |= dict.fromkeys(staged.page.evaluate(SERIOUS), name)
    assert not found, "\n".join(f"{name}: {fault}" for fault, name in found.items())


def test_nothing_is_wider_than_a_phone_no_name_is_cut_and_no_code_shows(staged, scenes):
    boxes = "body, #bar, .room, .sheet-body, .grid, .prompt, .button, .seat-name"
    for name in every_screen(staged, scenes, language="es"):
        staged.settle()
        assert list(filter(None, staged.each(boxes, TOO_WIDE))) == [], name
        assert not re.search(r"undefined|null|NaN|\{\w+\}", staged.text("#stage")), name
        assert not re.search(CODES, staged.page.inner_text("#stage")), name


def test_chat_shows_over_any_page_and_stays_text(staged, scenes):
    scene = scenes["scores page"]
    staged.show(scene)
    line = ChatLine(LATE, "<b>Sur</b>", MARKUP, spectator=False, mine=False)
    staged.show(structs.replace(scene, chat=(line,)))
    assert staged.text(".toast.said") == f"<b>Sur</b> {MARKUP}"
    staged.each(".toast", "it.style.pointerEvents = 'auto'")
    on_top = "document.elementFromPoint(it.x, it.y).closest('.toast') !== null"
    assert staged.page.evaluate(f"it => {on_top}", staged.middle(".toast.said"))
    staged.press("Escape")
    staged.tap(do("say"))
    assert staged.text(".chat li") == f"<b>Sur</b>{MARKUP}"
    assert staged.each("#stage img", "1") == []


def test_a_message_being_typed_outlasts_the_moves_and_messages_that_arrive(staged, scenes):
    staged.show(scenes["draw"])
    staged.tap(do("say"), "input")
    staged.page.keyboard.type("ya ")
    line = ChatLine(LATE, "Sur", "¿y?", spectator=False, mine=False)
    staged.show(structs.replace(scenes["play"], chat=(line,)))
    staged.page.keyboard.type("voy")
    staged.press("Enter")
    assert staged.sent == [actions.SendChat("ya voy")]


def test_a_table_is_opened_with_the_rules_chosen(staged, scenes):
    staged.show(scenes["empty lobby"])
    staged.tap(do("create"))
    staged.page.fill("input[name=name]", "once")
    staged.page.select_option("select[name=rules]", "loca")
    staged.tap(do("submit"))
    assert staged.sent == [actions.CreateTable("once", "loca")]


def test_the_end_links_to_the_replay_and_the_log(staged, scenes):
    staged.show(end := scenes["end"])
    game = next(it.action.game for it in end.offers() if it.name == "log")
    links = staged.each("a", "it.getAttribute('href')")
    assert {f"/replay?game={game}", f"/log?game={game}"} <= set(links)


def test_hands_are_numbered_by_the_scene_and_a_name_is_never_read_as_a_number(staged, scenes):
    staged.show(scenes["end"])
    assert staged.text(".grid .ordinal").split() == ["1", "2"]
    grid = Grid(GridRow("", ("Total",)), (GridRow("7 Norte", ("0",)),))
    room = Page("game_over", "", (Items((Item("3. Sur"),), brief=True), grid))
    staged.show(structs.replace(scenes["end"], room=room))
    assert staged.text(".disc, .grid .ordinal") == ""
    assert staged.text(".tone-strong, tbody .row-label") == "3. Sur 7 Norte"


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        (("Norte", "Sur", "Bot 1"), {"N", "S", "B1"}),
        (("Tía del Sur (bot)", "Este (bot)"), {"TS", "E"}),
        (("Sur", "Siroco", "Bot 1"), {"SU", "SI", "B1"}),
        (("Tía del Sur", "Tío del Sur", "2"), {"1", "2", "3"}),
    ],
)
def test_no_two_players_have_the_same_initials(staged, scenes, names, marks):
    scene = scenes["tutorial"]
    seats = tuple(structs.replace(scene.table.seats[0], name=name) for name in names)
    staged.show(structs.replace(scene, table=structs.replace(scene.table, seats=seats)))
    assert set(staged.each(".avatar", "it.textContent")) == marks


def test_back_closes_what_is_open_and_stays_at_the_table(staged, scenes):
    staged.show(scenes["draw"])
    staged.tap(do("menu"))
    staged.page.go_back()
    staged.page.get_by_role("dialog").wait_for(state="hidden")
    staged.page.wait_for_function("history.state?.caught")  # ready for a sheet that it uncovered
    assert staged.page.locator(do("draw")).is_visible()


def test_a_turn_is_announced_once_until_that_is_switched_off(staged, scenes):
    count_notes = "window.notes = 0; OscillatorNode.prototype.stop = () => notes++; 0"
    staged.page.evaluate(count_notes)
    staged.show(scenes["draw"])
    staged.tap(".need")
    for _ in range(2):
        staged.show(structs.replace(scenes["draw"], cue=Cue(LATE, "turn")))
    assert staged.page.evaluate("[notes, vibrations]") == [2, 1]
    staged.tap(do("menu"))
    staged.each('[role="switch"]', "it.click()")
    staged.show(structs.replace(scenes["draw"], cue=Cue(LATE + 1, "turn")))
    assert staged.page.evaluate("[notes, vibrations]") == [2, 1]


def test_the_tabs_title_says_what_a_guest_in_another_tab_is_called_for(staged, scenes):
    staged.show(scenes["draw"])
    staged.page.evaluate("document.hasFocus = () => false; dispatchEvent(new Event('blur'))")
    assert staged.page.title() == "Your turn! · Carioca"
    staged.show(structs.replace(scenes["vote"], cue=Cue(LATE, "vote")))
    assert staged.page.title() == "🔔 There is a vote · Carioca"
    staged.page.evaluate("delete document.hasFocus; dispatchEvent(new Event('focus'))")
    assert staged.page.title() == "Carioca"


def test_the_move_that_ends_a_hand_is_seen_before_its_summary(staged, scenes):
    staged.open(motion="no-preference").show(playing := scenes["play"])
    staged.hold_timers(shorter_than_ms=2000)
    last_move = ShownMove(LATE, "discard", 1, cards=(0,))
    over = {"table": structs.replace(playing.table, turn=None), "page": scenes["summary"].page}
    staged.show(structs.replace(playing, moves=(last_move,), **over))
    assert staged.each(".sheet:visible", "1") == []
    staged.page.evaluate("timers.forEach(it => it())")
    assert staged.each(".sheet:visible", "it.dataset.sheet") == ["summary"]


def test_every_label_that_the_page_asks_for_is_in_the_catalogue():
    code = "".join(path.read_text("utf-8") for path in FOLDER.rglob("*.js"))
    asked = set(re.findall(r'label\("(\w+)"', code))
    assert len(asked) > 20
    assert asked - Words("es").area("page").keys() == set()


def test_tapping_the_contract_asks_for_its_example(staged, scenes):
    staged.show(scenes["tutorial"])
    staged.tap(".bar-title", ".outlines")
    assert staged.sent == [actions.OpenPage("contract")] * 2


def test_the_menu_keeps_leaving_apart_from_the_help(staged, scenes):
    staged.show(scenes["play"])
    staged.tap(do("menu"))
    groups = staged.each(
        ".menu-group", "[...it.querySelectorAll('button')].map(it => it.dataset.do)"
    )
    assert groups[-1] == ["leave", "put_away", "retire"]
    assert ["hint", "rules", "help", "tutorial"] in groups


def test_a_guest_sees_what_happens_in_the_waiting_room(staged, scenes):
    staged.show(scene := scenes["guest's waiting room"])
    staged.show(structs.replace(scene, news=(Remark("A rule has changed.", serial=LATE),)))
    assert staged.text(".toast") == "A rule has changed."


def test_a_learner_sits_under_their_own_name(staged, scenes):
    staged.show(scenes["tutorial"])
    assert staged.text(".own .seat-name") == NAMES[0]
