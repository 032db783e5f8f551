"""Whatever a browser sends or a person types, in any place, the presenter answers and goes on."""

from contextlib import suppress
from random import Random
from typing import get_args

import msgspec
import pytest
import trio

from carioca_client.presenter.seam.actions import Action, QuitProgram
from carioca_client.terminal.language.interpreter import Interpreter
from carioca_client.terminal.screen.frame import Frame
from carioca_client.terminal.screen.picker import Picker
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words
from tests.support.scenes import SceneUser

STEPS = 150
TEXTS = ("", " ", "Norte", "Sur", "Bot 1", "mesa", "loca", "2", "99", "no", "٣", "../x", "\x1b[2J")
TEXTS += ("rules", "summary", "setting", "reloj", "comodin", "{x}", "x" * 2000, "0" * 32, "stock")
VALUES = (*TEXTS, 0, 1, 7, 52, 10**6, True, False, None, [], [52, 0], [[0]], [[2, 52]], "pass_seat")


def any_action(rng, moment):
    while True:
        kind = rng.choice(get_args(Action))
        fields = {name: rng.choice(VALUES) for name in kind.__struct_fields__}
        if "moment" in fields:
            fields["moment"] = moment
        with suppress(msgspec.ValidationError):
            return msgspec.convert({"do": kind.__name__, **fields}, Action)


def something_offered(rng, scene):
    if scene.question:
        return rng.choice(scene.question.choices).action
    moves = scene.decision.moves if scene.decision else ()
    offer = rng.choice(moves if moves and rng.random() < 0.7 else [*scene.offers()])
    values = {blank.name: blank.value or rng.choice(TEXTS) for blank in offer.blanks}
    return msgspec.structs.replace(offer.action, **values)


def any_line(rng, typist):
    command = rng.choice([name for name in typist.commands() if name != "quit"])
    word = typist.words.say(f"words.{command}").split()[0]
    return rng.choice([*typist.suggest(f"{word} ")[:9], None]), f"{word} {rng.choice(TEXTS)}"


@pytest.mark.parametrize("seed", range(2))
async def test_nothing_that_is_sent_or_typed_raises(memory, autojump_clock, seed):
    rng = Random(seed)
    phone = await SceneUser(memory, "Norte", "es").arrive()
    await phone.tap("create", name="mesa", rules=("may-i", "wikipedia")[seed])
    terminal = await SceneUser(memory, "Sur", "en", medium=Medium.SCREEN).arrive()
    typist = Interpreter(terminal.presenter)
    await terminal.tap("join", "mesa")
    places = set()
    for step in range(STEPS):
        if step == STEPS // 5 and phone.offers("start"):
            await phone.tap("start")
        user = rng.choice((phone, terminal))
        scene = user.scene
        places.add(scene.place)
        action = something_offered(rng, scene) if step % 2 else any_action(rng, scene.moment)
        if user is terminal and step % 3 == 0:
            suggestion, line = any_line(rng, typist)
            typist.enter(suggestion.line if suggestion else line)
        elif not isinstance(action, QuitProgram):
            user.presenter.act(action)
        if step % 50 == 0:
            phone.presenter.words = Words(rng.choice(("es", "en")), Medium.TOUCH)
        user.presenter.tick()
        Frame(typist, Picker(typist)).above(80, 19)
        await trio.sleep(0.2)
    assert memory.failures == {}
    assert len(places) > 1
