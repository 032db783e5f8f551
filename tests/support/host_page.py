"""The host's page of a gateway in a thread, used as a browser would: by what its scenes offer."""

import secrets
from concurrent.futures import ThreadPoolExecutor

from carioca_client.web.guests.registry import SCREEN_ID, Registry
from carioca_client.web.settings import HostedServer, Owner


def start_hosted(served, name="Centro", first_table=None):
    """Start the gateway with a host in the lobby. Returns the browser of the host's computer."""
    served.start_gateway(
        owner=Owner(name, first_table), hosted=HostedServer(served.folder / "server")
    )
    host = served.guest()
    token = Registry(served.settings.folder).new_link(SCREEN_ID)
    assert host.post("/link", {"token": token}).status == 204
    host.post("/language", {"language": "en"})
    return opened(host) if name else host


def opened(guest):
    guest.open()
    guest.wait_for(lambda scene: scene["place"] != "connecting")
    return guest


def all_in(tree, wanted):
    """Every object with the key `wanted` in a part of a scene."""
    if isinstance(tree, dict):
        if wanted in tree:
            yield tree
        tree = list(tree.values())
    for branch in tree if isinstance(tree, list) else ():
        yield from all_in(branch, wanted)


def choose(guest, name, subject=None, within=None):
    """Take an offer, once the scene, or that part of it, has one."""

    def found(scene):
        offers = all_in(scene[within] if within else scene, "action")
        return [it for it in offers if it["name"] == name and subject in (None, it["subject"])]

    offer = found(guest.wait_for(found))[0]
    tap = guest.tap(offer["action"]) | {
        "id": secrets.token_hex(8)
    }  # two browsers may be one person
    assert guest.post("/act", tap).status == 204


def answer(guest, name, subject=None):
    """Returns the question's text."""
    question = guest.wait_for(lambda scene: scene["question"])["question"]
    choose(guest, name, subject, within="question")
    guest.wait_for(lambda scene: not scene["question"])
    return question["text"]


def from_host_page(host, name):
    choose(host, "host")
    choose(host, name, within="page")


def page_with(guest, text):
    return guest.wait_for(lambda scene: text in str(scene["page"]))["page"]


def reply_with(guest, text):
    guest.wait_for(lambda scene: text in str(scene["reply"]))


def link_shown(host):
    """The body that follows the link on the host's page."""
    (code,) = all_in(page_with(host, "/link#"), "address")
    return {"token": code["address"].partition("#")[2]}


def finish_a_game(*guests):
    with ThreadPoolExecutor(len(guests)) as players:
        list(players.map(lambda guest: guest.play_out(), guests))
