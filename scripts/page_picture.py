"""Makes docs/phones.jpg: a real waiting room and game on phones, and a television that watches.

Run it as `python -m scripts.page_picture`. It needs the `browsers` extra and Chromium.
"""

import base64
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.gateway_threads import Served
from tests.support.phones import PHONE, launched

PICTURE = Path(__file__).parent.parent / "docs" / "phones.jpg"
NAMES = ("Norte", "Sur", "Este", "Oeste")
TELEVISION = {"viewport": {"width": 1100, "height": 640}}
FRAMES = """<!doctype html>
<body style="margin: 0; display: flex; align-items: center; gap: 28px; padding: 20px;
             width: fit-content; background: #f3eee2">
  <img src="{waiting}" style="height: 560px; border: 11px solid #17191d; border-radius: 32px">
  <img src="{phone}" style="height: 560px; border: 11px solid #17191d; border-radius: 32px">
  <img src="{television}" style="height: 400px; border: 9px solid #17191d; border-radius: 12px">
"""


def moves_on_melds(scene):
    return [move for move in scene["decision"]["moves"] if move["name"] == "lay_off"]


def is_worth_showing(scene):
    """A card can be laid off, at a table where most are down."""
    table = scene["table"]
    down = {meld["seat"] for meld in table["melds"]}
    return moves_on_melds(scene) and len(down) > 2 and table["seats"][table["me"]]["count"] > 3


def play_until_worth_showing(guests):
    """The guest whose turn it then is. They save their lay-offs, so that the table fills."""
    while True:
        for guest in guests:
            guest.open()
            scene = guest.wait_for(lambda scene: scene["place"] != "connecting")
            if scene["place"] == "game_over":
                raise SystemExit("That game had no such moment. Run it again.")
            if scene["page"]:
                guest.act("ClosePage")
            if scene["decision"] and is_worth_showing(scene):
                return guest
            if scene["decision"]:
                guest.move("draw")
                if is_worth_showing(guest.scene):
                    return guest
                if any(move["name"] == "lay_down" for move in guest.scene["decision"]["moves"]):
                    guest.move("lay_down")
                guest.move("discard")


def page_of(browser, guest, device):
    context = browser.new_context(**device, device_scale_factor=2, ignore_https_errors=True)
    cookies = [{"name": name, "value": value} for name, value in guest.cookies.items()]
    context.add_cookies([cookie | {"url": guest.origin} for cookie in cookies])
    page = context.new_page()
    page.emulate_media(reduced_motion="reduce")
    page.goto(guest.origin)
    page.wait_for_selector(".meld, .round-table")
    return page


def as_address(page):
    return f"data:image/png;base64,{base64.b64encode(page.screenshot()).decode()}"


def waiting_at_a_table(served):
    """Whoever is in charge of a table that has a chair to spare."""
    first, *others = (served.guest(name) for name in ("Noreste", "Sureste", "Poniente", "Levante"))
    first.act("CreateTable", name="Sunday")
    first.wait_for(lambda scene: scene["place"] == "waiting_room")
    for guest in others:
        guest.act("JoinTable", name="Sunday")
        guest.wait_for(lambda scene: scene["place"] == "waiting_room")
    return first


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Served(Path(folder))) as served:
        guests = served.start().table(*NAMES, hands="TE TE TE", deal=13)
        watcher = served.guest("Tele")
        watcher.act("JoinTable", name="mesa", watch=True)
        player = play_until_worth_showing(guests)
        host = waiting_at_a_table(served)
        with launched() as browser:
            waiting = page_of(browser, host, PHONE)
            phone, television = (
                page_of(browser, player, PHONE),
                page_of(browser, watcher, TELEVISION),
            )
            card = moves_on_melds(player.scene)[0]["card"]
            phone.locator(f'[data-do="pick"][data-card="{card}"]').first.tap()
            both = browser.new_page(viewport={"width": 1600, "height": 700})
            both.set_content(
                FRAMES.format(
                    waiting=as_address(waiting),
                    phone=as_address(phone),
                    television=as_address(television),
                )
            )
            both.locator("body").screenshot(path=PICTURE, quality=85)


if __name__ == "__main__":
    main()
