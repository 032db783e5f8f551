"""What a table tells its guests. Each is sent the cards of their own seat, and of no other."""

from collections.abc import Mapping

from msgspec import structs

from carioca_protocol.wire import messages
from carioca_protocol.wire.frames import frame, pages
from carioca_protocol.wire.terms import MOST_SECONDS
from carioca_server.storage.setup import Setup
from carioca_server.tables.game import RunningGame
from carioca_server.tables.guest import Guest
from carioca_server.tables.presence import Presence
from carioca_server.tables.voting import Voting


def table_info(
    setup: Setup, presence: Presence, game: RunningGame | None, voting: Voting | None, now: float
) -> messages.TableInfo:
    """As a spectator sees it. There is a `game` and its `voting` once it has started."""
    seats = tuple(
        messages.SeatInfo(
            name=place.name,
            bot=place.bot,
            present=place.key not in presence.away,
            stand_in=game is not None and place.key in game.graces.stand_ins,
            timed=place.timed,
            hints=place.hints,
            key=place.key,
            browser=place.browser,
            grace_left=game.graces.seconds_left(place.key, now) if game else None,
            asleep=presence.is_asleep(place.key),
        )
        for place in setup.places
    )
    vote, promised = voting.infos() if voting else (None, ())
    return messages.TableInfo(
        game_id=setup.game_id,
        name=setup.name,
        code=setup.code,
        rules=setup.rules,
        options=setup.options,
        size=setup.size,
        seats=seats,
        watching=tuple(messages.Spectator(each.name, each.key) for each in presence.spectators()),
        creator=setup.seat_of(setup.creator),
        started=voting is not None,
        vote=vote,
        rematch=bool(setup.successor),
        seat=None,
        promised=promised,
        held=bool(setup.held_for),
        hands_before=(setup.whole_rules or setup.rules).hand_count - setup.rules.hand_count,
    )


def tell_table(presence: Presence, info: messages.TableInfo, entering: Guest | None) -> None:
    for guest in presence.guests.values():
        own = structs.replace(info, seat=guest.seat)
        guest.tell(messages.Entered(own) if guest is entering else own)


def tell_all(presence: Presence, message: messages.Message) -> None:
    data = frame(message)
    for guest in presence.guests.values():
        guest.send(data)


def tell_record(presence: Presence, number: int, raw: bytes, shown: Mapping[int, bytes]) -> None:
    public = frame(messages.Event(number, raw))
    for guest in presence.guests.values():
        if guest.seat is not None and guest.seat in shown:
            guest.send(frame(messages.Event(number, raw, shown[guest.seat])))
        else:
            guest.send(public)


def tell_history(guest: Guest, game: RunningGame, now: float) -> None:
    cards = b"" if guest.seat is None else game.dealer.shown_to(guest.seat)
    watches = game.clock.turn, game.clock.wait
    turn, wait = (min(round(watch.elapsed(now)), MOST_SECONDS) for watch in watches)
    history = pages(bytes(game.referee.log), cards)
    paged = (messages.History(log, shown, more, turn, wait) for (log, shown), more in history)
    guest.send(b"".join(map(frame, paged)))
