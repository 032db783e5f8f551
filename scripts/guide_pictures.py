"""Makes the pictures in docs/guia/, from the real `carioca app` and its page, in Spanish.

Run it as `python -m scripts.guide_pictures`. It needs the `browsers` extra, Chromium, and the
right to make a network namespace, in which it plays the part of a home network.
"""

import base64
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.app import Computer, press
from tests.support.phones import PHONE, give_name, launched

FOLDER = Path(__file__).parent.parent / "docs" / "guia"
LAPTOP = {"viewport": {"width": 1100, "height": 680}, "has_touch": True}
COMPUTER, PHONES = "192.168.1.20", "192.168.1.30"
INSIDE = "--in-namespace"
TOAST_SECONDS = 6
NETWORK = (
    "link set lo up",
    "link add eth0 type veth peer name veth0",
    f"address add {COMPUTER}/24 dev eth0",
    f"address add {PHONES}/32 dev veth0",
    "link set eth0 up",
    "link set veth0 up",
    f"route replace local {COMPUTER} dev eth0 src {PHONES} table local",  # so browsers are phones
)
FRAME = "border: 8px solid #17191d; border-radius: 18px; height: 440px"
ROW = "margin: 0; display: flex; gap: 20px; padding: 16px; width: fit-content; background: #f3eee2"


def shot(page):
    time.sleep(0.5)  # for a sheet to open, and its pictures to load
    return base64.b64encode(page.screenshot()).decode()


def save(browser, name, *shots):
    """Side by side, each in a frame."""
    images = "".join(f'<img src="data:image/png;base64,{it}" style="{FRAME}">' for it in shots)
    row = browser.new_page(viewport={"width": 1700, "height": 520})
    row.set_content(f'<!doctype html><body style="{ROW}">{images}')
    row.locator("body").screenshot(path=FOLDER / f"{name}.jpg", quality=80)
    row.close()


def take_pictures(browser, computer):
    def device(kind):
        options = {"locale": "es", "ignore_https_errors": True, "reduced_motion": "reduce"}
        return browser.new_context(**kind, **options).new_page()

    laptop, phone, new_phone, own_phone = map(device, (LAPTOP, PHONE, PHONE, PHONE))
    page = f"https://{COMPUTER}:7476"
    laptop.goto(computer.next_opened())
    give_name(laptop, "Norte")
    save(browser, "invitar", shot(laptop))

    phone.route(f"{page}/**", lambda request: request.abort())  # as before the warning is passed
    phone.goto(f"http://{COMPUTER}:7475")
    steps = [shot(phone)]
    phone.unroute_all()
    phone.goto(page)
    phone.fill("input[name=name]", "Sur")
    steps.append(shot(phone))
    give_name(phone, "Sur")
    save(browser, "entrar", *steps, shot(phone))
    press(phone, "join")
    phone.close()

    new_phone.goto(page)
    new_phone.fill("input[name=name]", "Sur")
    press(new_phone, "enter", "yes")
    time.sleep(TOAST_SECONDS)
    save(browser, "celular-nuevo", shot(new_phone), shot(laptop))
    press(laptop, "approve", "yes", "own_phone")

    link = laptop.locator("[role=dialog] .address").inner_text()
    own_phone.goto(f"{page}/link#{link.partition('#')[2]}")
    press(own_phone, "start")
    laptop.wait_for_selector("body[data-place=game]", state="attached")
    time.sleep(TOAST_SECONDS)
    save(browser, "mesa", shot(laptop), shot(own_phone))


def main():
    if INSIDE not in sys.argv:
        command = ["unshare", "--net", sys.executable, "-m", __spec__.name, INSIDE]
        raise SystemExit(subprocess.run(command).returncode)
    if len(socket.if_nameindex()) > 1:
        raise SystemExit("This is not a new network namespace.")
    for step in NETWORK:
        subprocess.run(["ip", *step.split()], check=True)
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, launched() as browser:
        computer = Computer(Path(folder), language="es_CL.UTF-8")
        with computer.clicked("--no-advertise"):
            take_pictures(browser, computer)


if __name__ == "__main__":
    main()
