"""Whose a result is and whether it counts, wherever it is shown."""

import json
import re
from collections import Counter
from contextlib import closing, suppress
from random import Random
from typing import NamedTuple

import trio

from carioca_client.presenter.seam.pages import Items
from carioca_client.records.auditing.files import audit_file
from carioca_client.records.replay.story import Story
from carioca_engine.refusal import Refusal
from carioca_protocol.log import records
from carioca_protocol.log.audit import audit_log
from carioca_protocol.system.marks_file import mark_game
from carioca_protocol.wire import requests
from carioca_protocol.wire.club_messages import ClubStandings, Results
from carioca_protocol.wire.club_requests import AskResults, AskStandings
from carioca_protocol.wire.terms import TableOptions
from carioca_server.storage.store import Store
from tests.support.chance import fix_chance
from tests.support.languages import ENGLISH
from tests.support.offline import carioca
from tests.support.players import Player, records_of, short_rules, table_name
from tests.support.scenes import SceneUser

NAMES = ("Norte", "Sur", "Este", "Oeste", "Centro")
RULES = short_rules(hands=("TT",) * 3, deal=7, max_turns=12)
GAMES = 20


class Expected(NamedTuple):
    places: dict[str, int]  # by whoever was dealt each seat's first hand
    counts: bool
    happenings: set[type]


def by_the_book(log):
    """The rules of what counts, worked out from the log's records with none of the product's."""
    header, *rest = records_of(log)
    owners, holders = list(header.seats), list(header.seats)
    retired, passed, hands, played_out, voted = set(), False, [], 0, False
    for record in rest:
        match record:
            case records.Retired(seat):
                retired |= {seat} if holders[seat].key == owners[seat].key else set()
                holders[seat] = records.Seat("bot", None, "medium")
            case records.SeatVoted(_, seat, newcomer):
                passed |= holders[seat].key is not None
                holders[seat] = newcomer
            case records.HandVoted():
                voted = True
            case records.HandEnd(scores=scores) if scores:
                hands.append(record)
                played_out, voted = played_out + (not voted), False

    def merit(seat):
        won = [number for number, hand in enumerate(hands, 1) if hand.winner == seat]
        return sum(hand.scores[seat] for hand in hands), -len(won), -max(won, default=0)

    stayed = [merit(seat) for seat in range(len(owners)) if seat not in retired]
    places = {
        owner.name: len(owners) if seat in retired else 1 + sum(it < merit(seat) for it in stayed)
        for seat, owner in enumerate(owners)
    }
    began = sum(owner.key is not None for owner in owners)
    counts = began >= 2 and 2 * played_out >= len(header.rules.hands) and not passed
    return Expected(places if hands else {}, counts, set(map(type, rest)))


async def arrive(memory, name, first_table=None):
    user = SceneUser(memory, name, first_table=first_table)
    user.player = Player(name, plays=False)
    user.player.use(user.session)
    return await user.arrive()


async def stir(memory, users, rng):
    """Someone retires, goes away, asks for a seat or calls a vote, and all who are asked agree."""
    here = [user for user in users if not user.session.closed and user.session.game]
    watching = [user for user in here if user.session.table.seat is None]
    user = rng.choice(watching if watching and rng.random() < 0.3 else here)
    session = user.session
    with suppress(Refusal):
        if session.table.seat is None:
            session.propose("pass_seat", rng.randrange(len(session.table.seats)), session.name)
        elif (event := rng.random()) < 0.4:
            session.retire()
        elif event < 0.6 and sum(it.session.table.seat is not None for it in here) > 2:
            user.presenter.close()
        else:
            session.propose("end_hand" if event < 0.88 else "end_game")
    await memory.settle()


async def eventful_game(memory, number, rng):
    """Returns those who saw it end, and the game's id."""
    names, people = rng.sample(NAMES, len(NAMES)), rng.choice([1, 2, 3, 3, 3])
    bots = ("easy",) * (people == 1 or rng.random() < 0.4)
    options, size = TableOptions(grace=5), people + len(bots)
    create = requests.Create(table_name(number), RULES, options, size, bots, or_join=True)
    users = [await arrive(memory, name, create) for name in names[:people]]
    users += [await arrive(memory, name, requests.Join(create.name)) for name in names[people:]]
    game_id = users[0].session.table.game_id
    table = memory.server.lobby.tables[game_id]
    memory.server.services.rng.seed(number)
    while not (seen := [it for it in users if it.session.game and it.session.game.finished]):
        if rng.random() < 0.06:
            await stir(memory, users, rng)
        for user in (it for it in users if it.session.ready and it.session.game):
            with suppress(Refusal):
                if user.session.must_vote:
                    user.session.vote(True)
                elif user.session.game.my_decision:
                    user.player.move()
        if not table.presence.players():  # all who have seats went away, and now come back
            gone = [it.session.name for it in users if it.session.closed]
            users = [it for it in users if not it.session.closed]
            users += [await arrive(memory, it, requests.Join(game_id=game_id)) for it in gone]
        await trio.sleep(0.5)
    rooms = [user.scene.room for user in seen]
    for user in users:
        user.presenter.close()
    await trio.sleep(2)
    return rooms, game_id


def owner_in(label):
    return label.partition(" / ")[0]


def winners_of(places):
    return {name for name, place in places.items() if place == 1}


def check_end_screen(room, expected):
    ranks = [it for block in room.blocks if isinstance(block, Items) for it in block.items]
    assert {owner_in(it.title): it.number for it in ranks} == expected.places
    text = " ".join(getattr(block, "text", "") for block in room.blocks)
    assert ("does not count" not in text) == expected.counts or not expected.places


def check_replay(path, expected):
    story = Story(ENGLISH, audit_file(path))
    places = {owner_in(it.name): it.place for it in story.ranking()} if story.is_decided else {}
    assert places == expected.places
    assert set(re.findall(r"Bot 1|" + "|".join(NAMES), story.outcome()[-1])) == winners_of(places)


async def test_every_screen_agrees_with_the_rules_of_what_counts(
    memory, autojump_clock, tmp_path, capsys, monkeypatch
):
    fix_chance(monkeypatch, 0)
    rng, folder, exported = Random(1), tmp_path / "server", tmp_path / "exported"
    folder.mkdir()
    memory.store = Store(folder)
    memory.store.rows("PRAGMA synchronous = OFF")
    expected = {}
    with closing(memory.store):
        for number in range(GAMES):
            rooms, game_id = await eventful_game(memory, number, rng)
            log = memory.store.readable_log(game_id)
            assert audit_log(log).verdict == "valid"
            expected[game_id] = by_the_book(log)
            for room in rooms:
                check_end_screen(room, expected[game_id])
        friendly = next(game_id for game_id, game in expected.items() if game.counts)
        mark_game(folder, friendly, "friendly")
        expected[friendly] = expected[friendly]._replace(counts=False)
        for name in NAMES:
            user = await arrive(memory, name)
            for question in (AskResults(), AskStandings()):
                user.session.send(question)
            await memory.settle()
            for past in user.session.club.latest(Results).games:
                game = expected[past.game_id]
                assert {it.name: it.place for it in past.placings} == game.places
                assert (past.why_not_counted is None) == game.counts
        in_lobby = user.session.club.latest(ClubStandings).table.people
        stored = carioca(
            capsys, "games", "--data", str(folder), "--export", str(exported), "--json"
        )

    audited = carioca(capsys, "games", "--data", str(exported), "--json")
    for line in map(json.loads, (stored.out + audited.out).splitlines()):
        game = expected[bytes.fromhex(line["game_id"])]
        assert (set(line["winners"]), line["counts"]) == (winners_of(game.places), game.counts)
        check_replay(exported / line["file"], game)

    def from_the_logs(*flags):
        printed = carioca(capsys, "standings", str(exported), "--export", "json", *flags)
        return list(map(json.loads, printed.out.splitlines()))

    for flags in ((), ("--all",)):
        counted = [game.places for game in expected.values() if game.counts or flags]
        played = Counter(name for places in counted for name in places if name in NAMES)
        wins = Counter(name for places in counted for name in winners_of(places))
        assert {it["name"]: (it["games"], it["wins"]) for it in from_the_logs(*flags)} == {
            name: (count, wins[name]) for name, count in played.items()
        }
    columns = "rank", "name", "games", "wins", "points_a_hand", "rating", "provisional"
    assert [[getattr(line, it) for it in columns] for line in in_lobby] == [
        [person[it] for it in columns] for person in from_the_logs()
    ]
    happened = Counter(kind for game in expected.values() for kind in game.happenings)
    events = records.Retired, records.SeatVoted, records.HandVoted, records.GameVoted
    assert all(happened[kind] for kind in events), [happened[kind] for kind in events]
    assert {game.counts for game in expected.values()} == {True, False}
