"""A player who knows only scenes and actions, each passed through JSON as a browser's are."""

import msgspec
import trio

from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.seam.actions import Action
from carioca_client.presenter.seam.scene import Scene
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words

_SCENES, _ACTIONS = msgspec.json.Decoder(Scene), msgspec.json.Decoder(Action)


class SceneUser:
    def __init__(self, memory, name, language="en", first_table=None, medium=Medium.TOUCH):
        self.session = memory.session(name, first_table)
        self.presenter = Presenter(Words(language, medium), self.session)
        self._memory = memory

    async def arrive(self):
        await self._memory.connect(self.session)
        return self

    @property
    def scene(self):
        return _SCENES.decode(msgspec.json.encode(self.presenter.scene()))

    @property
    def news(self):
        return [remark.text for remark in self.presenter.dialogue.news]

    def offers(self, name):
        scene = self.scene
        answers = scene.question.choices if scene.question else ()
        moves = scene.decision.moves if scene.decision else ()
        return [offer for offer in (*answers, *moves, *scene.offers()) if offer.name == name]

    def send(self, action):
        self.presenter.act(_ACTIONS.decode(msgspec.json.encode(action)))

    async def do(self, action):
        self.send(action)
        await self._memory.settle()

    async def tap(self, kind, subject=None, /, **blanks):
        offer = next(it for it in self.offers(kind) if subject in (None, it.subject))
        await self.do(msgspec.structs.replace(offer.action, **blanks))

    async def move(self):
        """Follow the hint, and say yes to any question about it."""
        await self.tap("hint")
        await self.do(self.scene.decision.advice.action)
        if self.scene.question:
            await self.tap("yes")


async def play_until(done, *players):
    with trio.fail_after(3600):
        while not done():
            if mover := next((player for player in players if player.scene.decision), None):
                await mover.move()
            else:
                await trio.sleep(0.01)
