"""People at a scorepad, on phones and at a terminal, on the server that `memory` runs."""

import trio
from msgspec import structs

from carioca_client.presenter.seam.club_blocks import Keypad
from carioca_client.presenter.seam.pages import CardRows, Grid, Items
from carioca_client.terminal.language.interpreter import Interpreter
from carioca_client.words.front_ends import Medium
from tests.support.scenes import SceneUser


class _Reader(SceneUser):
    @property
    def pad(self):
        return self.session.club.shown_pad.pad

    @property
    def text(self):
        blocks = self.scene.room.blocks
        texts = [getattr(it, "text", getattr(it, "title", "")) for it in blocks]
        notes = [row.note for it in blocks if isinstance(it, CardRows) for row in it.rows]
        return "\n".join(texts + notes)

    def rows(self):
        *_, sheet = (block for block in self.scene.room.blocks if isinstance(block, Grid))
        return {row.label: row.cells for row in sheet.rows}

    def totals(self):
        return list(map(int, list(self.rows().values())[-1]))

    def places(self):
        places, *_ = (it for it in self.scene.room.blocks if isinstance(it, Items) and it.brief)
        return [(item.title, item.detail) for item in places.items]


class Typist(_Reader):
    def __init__(self, memory, name):
        super().__init__(memory, name, medium=Medium.SCREEN)

    async def type(self, line):
        Interpreter(self.presenter).enter(line)
        await self._memory.settle()


class Phone(_Reader):
    def __init__(self, memory, name, first_table=None):
        super().__init__(memory, name, first_table=first_table)

    @property
    def keypad(self):
        return next((it for it in self.scene.room.blocks if isinstance(it, Keypad)), None)

    def writing(self, name, text):
        (player,) = (it for it in self.keypad.players if it.name == name)
        return structs.replace(player.action, text=text)

    async def write(self, name, text):
        await self.do(self.writing(name, text))

    async def went_out(self):
        await self.write(self.keypad.players[self.keypad.first].name, "0")

    async def tap_cards(self, *labels):
        """For whichever player the keypad offers."""
        keypad = self.keypad
        cards = {key.label: key.card for key in keypad.keys}
        action = keypad.players[keypad.first].action
        await self.do(structs.replace(action, cards=tuple(cards[label] for label in labels)))


async def at_one_scorepad(memory, rules, phones=("Sur", "Este", "Oeste"), settings=()):
    norte = await Typist(memory, "Norte").arrive()
    lines = "scorepad Norte, Sur, Este, Oeste", f"rules {rules}", *(f"set {it}" for it in settings)
    for line in lines:
        await norte.type(line)
        assert norte.scene.reply is None, norte.scene.reply
    others = [await Phone(memory, name).arrive() for name in phones]
    for phone in others:
        await phone.tap("join")
    return norte, *others


async def restart(memory):
    await memory.crash()
    for wire in memory.wires.values():
        wire.cut()
    memory.start()
    await trio.sleep(10)
