"""A guest who speaks to a gateway as the page does, with no browser."""

import http.client
import json
import re
import ssl
import time
from contextlib import closing
from itertools import count
from typing import NamedTuple

import msgspec

from tests.support.scene_patches import patched

PATIENCE = 40
HERE_SECONDS = 4
_BOOT = re.compile(r'id="boot">(.*?)</script>', re.DOTALL)
ANY_CERTIFICATE = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
ANY_CERTIFICATE.check_hostname, ANY_CERTIFICATE.verify_mode = False, ssl.CERT_NONE


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def code(self):
        return json.loads(self.body)["code"] if self.body else None

    @property
    def message(self):
        return json.loads(self.body)["message"]


class HttpGuest:
    """It calls from another loopback address than the gateway's, and so counts as a phone."""

    _sources, _pages = count(), count()

    def __init__(self, port, secure=True, source=None, language="en"):
        self.port = port + 1 if secure else port
        self.origin = f"{'https' if secure else 'http'}://127.0.0.1:{self.port}"
        self.source = source or f"127.0.0.{2 + next(self._sources) % 250}"
        self.cookies, self.language = {}, language
        self.answers, self.events = [], []  # all that it was sent
        self.scene = self.stamp = None
        self.lengths, self._whole = [], None  # of the events, as they were sent
        self.page, self.looking = f"page {next(self._pages)}", True
        self._said_here = time.monotonic()
        self._secure, self._stream, self._taps = secure, None, count()

    def connect(self):
        options = {"timeout": PATIENCE, "source_address": (self.source, 0)}
        if not self._secure:
            return http.client.HTTPConnection("127.0.0.1", self.port, **options)
        options["context"] = ANY_CERTIFICATE
        return http.client.HTTPSConnection("127.0.0.1", self.port, **options)

    def get(self, path, **headers):
        return self.request("GET", path, None, **headers)

    def post(self, path, body=None, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body or {}).encode()
        return self.request("POST", path, data, **{"origin": self.origin, **headers})

    def request(self, method, path, data, **headers):
        with closing(self.connect()) as connection:
            connection.request(method, path, data, self._headers(headers))
            response = connection.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        for cookie in answer.headers.get_all("set-cookie", []):
            name, value = cookie.partition(";")[0].split("=", 1)
            self.cookies[name] = value
        self.answers.append(answer)
        return answer

    def boot(self):
        return json.loads(_BOOT.search(self.get("/").text)[1])

    def enter(self, name, **more):
        answer = self.post("/enter", {"name": name, **more})
        assert answer.status == 204, answer
        self.open()
        self.wait_for(lambda scene: scene["place"] != "connecting")
        return self

    def open(self):
        """Load the page, and open its stream."""
        self.close()
        page = self.get("/").text
        loaded = {"files": 'data-files="(.*?)"', "language": '<html lang="(.*?)"'}
        opening = {key: re.search(pattern, page)[1] for key, pattern in loaded.items()}
        body = json.dumps(opening | {"page": self.page, "looking": self.looking})
        connection = self.connect()
        connection.request("POST", "/events", body, self._headers({"origin": self.origin}))
        self._stream, self.scene = (connection, connection.getresponse()), None

    def hide(self):
        """As when its tab is left for another. It still gets scenes."""
        self.looking = False
        self.say_here()

    def show(self):
        self.looking = True
        self.say_here()

    def say_here(self):
        self._said_here = time.monotonic()
        self.post("/here", {"page": self.page, "looking": self.looking})
        self.answers.pop()  # how many of these there are depends on the clock

    def close(self):
        for each in self._stream or ():
            each.close()
        self._stream = None

    def next_event(self):
        """Its name and data, or None at the stream's end. A change is given as a whole scene."""
        try:
            name, data, _ = (self._stream[1].readline().decode() for _ in range(3))
        except (OSError, http.client.HTTPException):
            return None
        if not name:
            return None
        name, data = name.removeprefix("event: ").strip(), data.removeprefix("data: ")
        self.lengths.append((name, len(data.encode())))
        if name not in ("scene", "change"):
            self.events.append((name, data))
            return name, json.loads(data)
        whole = patched(self._whole, json.loads(data)) if name == "change" else json.loads(data)
        self._whole = whole
        self.events.append(("scene", msgspec.json.encode(whole).decode()))
        self.stamp, self.scene = whole["stamp"], whole["scene"]
        return "scene", whole

    def last_event(self):
        """What the stream ends with."""
        deadline = time.monotonic() + PATIENCE
        while (event := self.next_event()) and event[0] in ("scene", "beat"):
            assert time.monotonic() < deadline, "the stream goes on"
        return event

    def wait_for(self, condition):
        """The scene, once it meets the condition. As the page does, it reopens a lost stream."""
        deadline = time.monotonic() + PATIENCE
        while not (self.scene and condition(self.scene)):
            assert time.monotonic() < deadline, f"it stayed at {self.scene}"
            event = self.next_event()
            assert event is None or event[0] in ("scene", "beat"), event
            if event is None:
                self.open()
            elif time.monotonic() > self._said_here + HERE_SECONDS:
                self.say_here()
        return self.scene

    def tap(self, action):
        return {"id": str(next(self._taps)), "stamp": self.stamp, "action": action}

    def act(self, do, **fields):
        if do.startswith("Try"):
            fields["moment"] = self.scene["moment"]
        return self.send({"do": do, **fields})

    def send(self, action):
        tap = self.tap(action)
        deadline = time.monotonic() + PATIENCE
        while (answer := self.post("/act", tap)).status == 503:
            assert time.monotonic() < deadline, answer
        return answer

    def move(self, *names):
        self.make(usual_offer(self.wait_for(lambda scene: scene["decision"]), names))

    def make(self, offer):
        scene = self.scene
        assert self.send(offer["action"]).status == 204
        answering = scene["decision"]["phase"] == "buy"  # the others may still have to

        def has_moved(now):
            return now["moment"] != scene["moment"] or (answering and not now["decision"])

        self.wait_for(lambda now: now["question"] or has_moved(now))
        if question := self.scene["question"]:
            self.send(next(it for it in question["choices"] if not it["primary"])["action"])
            self.wait_for(has_moved)

    def play_out(self):
        while self.wait_for(lambda it: it["decision"] or it["place"] == "game_over")["decision"]:
            self.move(*USUAL_MOVES)

    def _headers(self, given):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"accept-language": self.language, "cookie": cookie} | {
            name.replace("_", "-"): value for name, value in given.items()
        }
        return {name: value for name, value in headers.items() if value}


USUAL_MOVES = ("pass", "draw", "take", "lay_down", "lay_off_all", "lay_off", "discard")


def held(scene):
    return [each["card"] for group in scene["hand"]["groups"] for each in group if each]


def usual_offer(scene, names):
    """The first of those kinds of move that is on offer, with the last card that it can be."""
    places = {card: place for place, card in enumerate(held(scene))}
    offers = [it for name in names for it in scene["decision"]["moves"] if it["name"] == name]
    alike = [offer for offer in offers if offer["name"] == offers[0]["name"]]
    return max(alike, key=lambda offer: places.get(offer["card"], 0))
