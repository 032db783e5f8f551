"""What must stay in sight: on the smallest screens, with large text, and in a forced dark look."""

import base64

import pytest
from msgspec import structs

from carioca_client.presenter.seam.scene import Cue
from carioca_engine.moves import BUY, DRAW, Discard
from tests.client.web.page.test_layout import DOWN, THIRTEEN, covered
from tests.client.web.page.test_screens import LATE, TOO_WIDE, every_screen, scenes
from tests.support.positions import card, drawn, in_the_last_hand, position
from tests.support.staged_page import PHONE, SMALLEST, SMALLEST_SIDEWAYS, do, held

__all__ = ["scenes"]

TWENTY_ONE = f"{THIRTEEN} 2S 3D 3H 4C 5H 5D 6S 8C"
OTHER = "2S 3S 4D 6D 8C 10C QD KH"

# The controls and headings that are clipped by something which cannot be scrolled, or whose label
# spills out or has a word broken in two.
CUT_OFF = """() => {
  const isCut = (control) => {
    let box = control.getBoundingClientRect();
    for (let it = control.parentElement; it !== document.documentElement; it = it.parentElement) {
      const { overflowX, overflowY, display } = getComputedStyle(it);
      const frame = it.getBoundingClientRect();
      if (display === "contents") continue;
      const beside = box.left < frame.left - 1 || box.right > frame.right + 1;
      const beyond = box.top < frame.top - 1 || box.bottom > frame.bottom + 1;
      if ((overflowX === "hidden" && beside) || (overflowY === "hidden" && beyond)) return true;
      if (overflowY === "auto" && frame.height < Math.min(box.height, 40)) return true;
      if (overflowY === "auto") box = frame;
    }
    return false;
  };
  const spills = (it) => it.matches(".button, .row") && it.scrollWidth > it.clientWidth + 1;
  const breaksAWord = (control) => {
    const texts = document.createTreeWalker(control, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) return true;
      }
    }
    return false;
  };
  const railTop = document.querySelector(".rail:not([hidden])")?.getBoundingClientRect().top;
  const underTheHand = (it) =>
    it.closest(".centre") && railTop < it.getBoundingClientRect().bottom - 1;
  return [...document.querySelectorAll("button, a, input, select, summary, th")]
    .filter((it) => it.checkVisibility() && !it.closest("[inert]"))
    .filter((it) => isCut(it) || spills(it) || breaksAWord(it) || underTheHand(it))
    .map((it) => it.dataset.do ?? it.className);
}"""
# The share of an image's pixels whose colour passes a test.
SHARE = """async ([png, test]) => {
  const bytes = Uint8Array.from(atob(png), (it) => it.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const [inset, passes] = [test.inset, new Function("red, green, blue", `return ${test.colour}`)];
  const area = [inset, inset, image.width - 2 * inset, image.height - 2 * inset];
  const { data } = canvas.getImageData(...area);
  const passing = data.filter((_, at) => at % 4 === 0 && passes(...data.slice(at, at + 3)));
  return passing.length / (data.length / 4);
}"""
INK, PAPER = {"colour": "green < 70", "inset": 3}, {"colour": "green > 220", "inset": 3}
GOLD = {"colour": "red > 220 && green > 160 && blue < 80", "inset": 0}


def share(staged, selector, colour):
    picture = base64.b64encode(staged.page.locator(selector).last.screenshot()).decode()
    return staged.page.evaluate(SHARE, [picture, colour])


@pytest.mark.parametrize(
    ("size", "text"),
    [(SMALLEST, 150), (SMALLEST_SIDEWAYS, 100), (SMALLEST_SIDEWAYS, 150), ((240, 427), 100)],
    ids=str,
)
def test_no_control_is_cut_off(staged, scenes, size, text):
    """The scenes are of eight players. The last size is a phone that zooms pages to 150%."""
    staged.set_text_size(text)
    screens = every_screen(staged, scenes, size=size, language="es")
    assert {name: cut for name in screens if (cut := staged.page.evaluate(CUT_OFF))} == {}


@pytest.mark.parametrize("size", [SMALLEST, PHONE, SMALLEST_SIDEWAYS], ids=str)
def test_large_text_enlarges_the_status_the_buttons_and_the_indices(staged, size):
    def sizes_at(text):
        staged.set_text_size(text)
        staged.open(size=size).sit_at(drawn(THIRTEEN, OTHER, contract="TE"))
        fonts = staged.each(".status, .prompt .main", "parseFloat(getComputedStyle(it).fontSize)")
        return [*fonts, min(staged.each(".hand .index .rank", "it.getBoundingClientRect().height"))]

    growth = [large / usual for usual, large in zip(sizes_at(100), sizes_at(150), strict=True)]
    assert len(growth) == 3
    assert min(growth) > 1.19


@pytest.mark.parametrize("size", [SMALLEST, SMALLEST_SIDEWAYS], ids=str)
def test_large_text_enlarges_the_players_names_and_cuts_none(staged, scenes, size):
    def sizes_at(text):
        staged.set_text_size(text)
        staged.open(size=size)
        fonts = []
        for name in ("small waiting room", "waiting room", "tutorial", "draw", "watching"):
            staged.show(scenes[name])
            staged.settle()
            names = ".seat-name, .nameplate b"
            fonts.append(min(staged.each(names, "parseFloat(getComputedStyle(it).fontSize)")))
            if text > 100:
                assert list(filter(None, staged.each(names, TOO_WIDE))) == [], name
        return fonts

    growth = [large / usual for usual, large in zip(sizes_at(100), sizes_at(150), strict=True)]
    assert min(growth) > 1.19


def test_with_large_text_a_score_stays_beside_its_name_and_an_address_on_one_line(staged, scenes):
    staged.set_text_size(150)
    staged.open(size=SMALLEST).show(scenes["end"])
    assert len(set(staged.each(".brief .detail", "it.getBoundingClientRect().right"))) == 1
    staged.show(scenes["host's waiting room"])
    assert staged.box(".address")["height"] < 40


def test_a_code_to_scan_is_whole_on_a_phone_held_sideways(staged, scenes):
    staged.open(size=SMALLEST_SIDEWAYS)
    for name in ("host's phones", "host's link", "host's unencrypted"):
        staged.show(scenes[name])
        assert staged.box(".sheet .qr")["bottom"] <= staged.box(".sheet-body")["bottom"], name


def test_gold_marks_stay_bright_in_a_forced_dark_look(staged, scenes):
    staged.sit_at(drawn(THIRTEEN, OTHER, table=["", DOWN], contract="TE"))
    staged.force_dark(True)
    assert share(staged, ".prompt .main", GOLD) > 0.03
    assert share(staged, '.seat[aria-current="true"]', GOLD) > 0.03
    staged.show(scenes["nap"])
    assert share(staged, ".clock-left", GOLD) > 0.5


def test_black_cards_stay_black_on_white_in_a_forced_dark_look(staged):
    staged.sit_at(drawn("8S", OTHER, table=["", "9D 9H 9C / 4S 5S 6S 7S"], contract="TE"))
    staged.force_dark(True)
    for selector in (".hand [data-card] .card", ".meld .card", ".pile .card"):
        assert share(staged, selector, INK) > 0.03, selector
        assert share(staged, selector, PAPER) > 0.3, selector


def test_held_sideways_a_large_hand_takes_two_rows(staged):
    staged.open(size=SMALLEST_SIDEWAYS).sit_at(drawn(TWENTY_ONE, OTHER, OTHER, contract="TEE"))
    assert min(staged.each(do("pick"), "it.offsetWidth")) >= 30
    assert covered(staged, ".pile") == []


def test_at_a_crowded_table_melds_come_before_those_who_have_none(staged):
    table = [""] * 6 + [DOWN, ""]
    seated = staged.open(size=SMALLEST).sit_at(position(THIRTEEN, *[OTHER] * 7, table=table))
    assert covered(staged, ".meld") == []
    seated.play_as(0, DRAW)
    seated.play_as(0, Discard(card("KD")))
    staged.relay()
    assert covered(staged, ".meld") == []


def test_before_anyone_is_down_a_large_hand_has_room_for_a_thumb_and_keeps_off_the_edges(staged):
    staged.sit_at(drawn(TWENTY_ONE, OTHER, OTHER, OTHER, contract="TEE"))
    boxes = staged.each(do("pick"), "it.getBoundingClientRect().toJSON()")
    assert min(box["width"] for box in boxes) >= 34
    width, height = PHONE
    margins = [min(it["left"], width - it["right"], height - it["bottom"]) for it in boxes]
    assert min(margins) >= 14


def test_at_a_crowded_table_ones_own_buys_and_new_melds_are_in_sight(staged):
    table = ["", *[DOWN] * 5, "", ""]
    hand = "7H 7S 7D 9S 9D 9C KD 2H"
    staged.open(size=SMALLEST).sit_at(drawn(hand, *[OTHER] * 7, table=table, rules="shanghai-us"))
    assert "3 buys" in staged.text(".own .seat-note")
    assert staged.each(".own .seat-note > *", "it.scrollWidth <= it.clientWidth") == [True]
    assert covered(staged, ".own .seat-note") == []
    staged.tap(do("lay_down"))
    assert len(staged.each(".own .meld", "1")) == 2
    assert covered(staged, ".own .meld") == []


def test_the_leader_wears_a_crown_and_a_buyers_seat_shows_the_card(staged):
    hand = position(THIRTEEN, OTHER, OTHER, rules="may-i", upcard="7C")
    table = staged.sit_at(in_the_last_hand(hand, (30, 40, 12)))
    assert staged.each(".seat:has(.crown:not([hidden]))", "it.ariaLabel") == ["Este"]
    table.play_as(0, DRAW)
    table.play_as(1, BUY)
    staged.relay()
    assert staged.each('[aria-label="Sur"] .seat-note .card-row', "it.ariaLabel") == ["7 of clubs"]


def test_a_wild_cards_star_shows_in_the_hand_and_a_picked_card_does_not_look_wild(staged):
    staged.sit_at(drawn(TWENTY_ONE, OTHER, rules="may-i-family"))
    star_shows = """(() => {
      const { x, y, width, height } = it.querySelector(".index .star").getBoundingClientRect();
      return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })()"""
    assert staged.each(".hand button:has(.wild)", star_shows) == [True] * 3
    paper = "getComputedStyle(it.querySelector('.paper')).fill"
    plain = staged.each(held("KD"), paper)
    staged.tap(held("KD"))
    assert staged.each(held("KD"), paper) == plain != staged.each(held("2H"), paper)


def test_large_cards_four_colours_and_the_voice_are_remembered(staged):
    def looks():
        ranks = staged.each(".hand .index .rank", "it.getBoundingClientRect().height")
        inks = staged.each(".hand .card:not(.wild) svg", "getComputedStyle(it).fill")
        return min(ranks), len(set(inks))

    staged.sit_at(drawn(THIRTEEN, OTHER))
    usual_height, usual_inks = looks()
    staged.tap(do("menu"))
    staged.each(", ".join(map(do, ["large_cards", "four_colours", "voice"])), "it.click()")
    staged.reload()
    staged.page.evaluate("window.said = []; speechSynthesis.speak = it => said.push(it.text); 0")
    staged.relay()
    height, inks = looks()
    assert (usual_inks, inks) == (2, 4)
    assert height > usual_height * 1.4
    staged.show(structs.replace(staged.table.presenter.scene(), cue=Cue(LATE, "turn")))
    assert staged.page.evaluate("said") == ["Your turn, Norte."]


@pytest.mark.parametrize(("size", "text"), [(SMALLEST, 150), ((240, 427), 100)], ids=str)
@pytest.mark.parametrize("hand", [THIRTEEN, TWENTY_ONE], ids=["13 cards", "21 cards"])
def test_with_large_text_a_long_hint_leaves_room_for_the_melds(staged, size, text, hand):
    staged.set_text_size(text)
    at = drawn(hand, *[OTHER] * 7, table=["", DOWN, DOWN, *[""] * 5], contract="TE")
    staged.open(size=size, language="es").sit_at(at)
    staged.each(".coach", "it.textContent = 'Pista: una muy larga. '.repeat(10)")
    staged.settle()
    assert staged.page.evaluate(CUT_OFF) == []
    assert staged.box(".coach")["height"] >= staged.box(".status")["height"]
