"""Two games alike in all that Norte may know, and in nothing else, must sound alike to Norte."""

import re
import shutil
import time

import pytest

from carioca_client.session.login import LoggedIn
from carioca_client.session.session import Session
from carioca_engine.cards import JOKER
from carioca_engine.moves import BUY, DRAW, PASS, Discard
from carioca_engine.refusal import Refusal
from carioca_protocol.system.home import home
from carioca_protocol.wire import messages
from carioca_protocol.wire.frames import frame
from carioca_protocol.wire.requests import Create, Join, Play, Start
from carioca_protocol.wire.terms import TableOptions
from carioca_server.storage.database import DATABASE
from carioca_server.tables import announcing
from carioca_server.tables.game import RunningGame
from tests.support.players import buying_rules
from tests.support.two_worlds import FIRST_OF_ESTE, FIRST_OF_SUR, KNOWN, deal_from, deck_in


async def all_that_is_heard(club, monkeypatch, deck):
    """By Norte, and by a spectator, with the game's id and its commitments blanked."""
    heard = {"Norte": b"", "Oeste": b""}
    receive, logged_in = LoggedIn.receive, Session.logged_in

    def note(name, message):
        if name in heard:
            heard[name] += frame(message)

    with monkeypatch.context() as patch:
        patch.setattr(
            LoggedIn, "receive", lambda s, m, at: (note(s._me.name, m), receive(s, m, at))
        )
        patch.setattr(
            Session, "logged_in", lambda s, *it: note(s.name, it[-1]) or logged_in(s, *it)
        )
        deal_from(patch, deck)
        patch.setattr(time, "time", lambda: 1_800_000_000)
        await club.start()
        sur, este, norte = await club.seat(3, rules=buying_rules(), wifi=True)
        watcher = await club.arrive("Oeste", Join("mesa"))
        for member, move in (
            *((sur, DRAW), (norte, PASS), (este, BUY), (sur, Discard(deck[FIRST_OF_SUR]))),
            *((este, DRAW), (norte, BUY), (este, Discard(deck[FIRST_OF_ESTE]))),
            *((norte, DRAW), (sur, PASS)),
        ):
            await club.move(member, move)
        for card in set(range(JOKER + 1)) - set(norte.game.view.cards):
            assert await club.ask(norte, Play(8, Discard(card))) not in (None, "move_skipped")
        norte.relay.cut()
        await club.wait(1)
        await club.move(norte, Discard(deck[0]))
        assert len(norte.moves) == 9
        result = dict(heard)
    made = norte.game.referee.hands[0].commitments
    for random in (norte.table.game_id, made.server, *made.seats):
        result = {name: it.replace(random, bytes(len(random))) for name, it in result.items()}
    await club.leave(norte, sur, este, watcher)
    await club.stop()
    (club.folder / DATABASE).unlink()
    shutil.rmtree(home() / "games")
    return result


async def sounds_alike(club, monkeypatch):
    one, other = deck_in(0), deck_in(37)
    assert {place for place in range(len(one)) if one[place] == other[place]} == KNOWN
    heard = [await all_that_is_heard(club, monkeypatch, deck) for deck in (one, other)]
    return {name: heard[0][name] == heard[1][name] for name in heard[0]}


async def test_draws_penalty_cards_refusals_and_a_rejoin_show_no_hidden_card(club, monkeypatch):
    assert await sounds_alike(club, monkeypatch) == {"Norte": True, "Oeste": True}


def leak_in_a_draw(presence, number, raw, shown):
    if any(len(cards) < 4 for cards in shown.values()):
        leak = messages.Said("Sur", str(sum(map(sum, shown.values()))), False)
        announcing.tell_all(presence, leak)


def leak_in_a_rejoin(guest, game, now):
    guest.tell(messages.Said("Sur", game.dealer.secrets.server.hex(), False))


def leak_in_a_refusal(game, seat, request):
    if (
        isinstance(request.move, Discard)
        and request.move.card not in game.dealer.hand.views[seat].cards
    ):
        raise Refusal("not_held", in_stock=game.dealer.hand.stock.count(request.move.card))


@pytest.mark.parametrize(
    ("owner", "method", "leak"),
    [
        (announcing, "tell_record", leak_in_a_draw),
        (announcing, "tell_history", leak_in_a_rejoin),
        (RunningGame, "play", leak_in_a_refusal),
    ],
)
async def test_the_comparison_catches_a_deliberate_leak(club, monkeypatch, owner, method, leak):
    honest = getattr(owner, method)
    monkeypatch.setattr(owner, method, lambda *given: (leak(*given), honest(*given))[1])
    assert not (await sounds_alike(club, monkeypatch))["Norte"]


async def test_the_console_tells_who_does_what_and_holds_no_card_or_secret(club):
    await club.start(password="secreta")
    create = Create("mesa", buying_rules(), TableOptions(private=True), bots=("medium",))
    norte = await club.arrive("Norte", create, password="secreta")
    await club.arrive("Sur", password="equivocada")
    await club.ask(norte, Start())
    await club.play_out(norte)
    winners = ", ".join(norte.session.names[seat] for seat in norte.game.referee.sheet.winners())
    await club.leave(norte)
    assert re.sub(r"(?m)^\d\d:\d\d:\d\d  ", "", club.console.text).splitlines() == [
        "Norte connected from 127.0.0.1",
        'Norte sat down at "mesa"',
        '"mesa" started (shanghai-us*): Norte, Bot 1',
        f'"mesa" finished. Won by {winners}',
        "Norte disconnected",
    ]
