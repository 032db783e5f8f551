"""A scorepad's entries, read as the engine's score sheet and as a game's result."""

from collections import Counter

from msgspec import structs

from carioca_engine.contracts import read_contract
from carioca_engine.sheet import Ending, HandResult, ScoreSheet
from carioca_protocol.log.records import Seat
from carioca_protocol.standings.results import GameResult, SeatOwner, result_from_sheet
from carioca_protocol.wire.scorepad import PadEntry, Scorepad


class PadSheet:
    """Hands are counted from 0. The sheet has those that are complete, and `hand` is the next."""

    def __init__(self, pad: Scorepad) -> None:
        self.pad, self.rules = pad, pad.rules
        self.counts_wins = pad.rules.scoring == "wins"
        latest = {self._cell(entry.hand, entry.seat): entry for entry in pad.entries}
        self._figures = {cell: entry for cell, entry in latest.items() if not entry.erased}
        results: list[HandResult] = []
        while len(results) < self.rules.hand_count and self._is_complete(len(results)):
            results.append(self._result_of(len(results)))
        self.hand = len(results)
        rules = structs.replace(self.rules, starting_scores=self._starting_scores(results))
        self.sheet = ScoreSheet(rules, len(pad.players), tuple(results))

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.pad.players]

    @property
    def retired(self) -> list[int]:
        return [seat for seat, player in enumerate(self.pad.players) if player.left is not None]

    @property
    def can_be_shown(self) -> bool:
        """An unfinished scorepad needs a hand to play, people to play it, and contracts left."""
        if self.pad.finished:
            return True
        listed = Counter(read_contract(code).code for code in self.rules.hands)
        crossed_off = Counter(filter(None, (hand.contract for hand in self.sheet.results)))
        return not self.sheet.finished and bool(self.seats_in(self.hand)) and crossed_off <= listed

    def seats_in(self, hand: int) -> list[int]:
        return [seat for seat, player in enumerate(self.pad.players) if player.plays_in(hand)]

    def figure(self, hand: int, seat: int | None) -> PadEntry | None:
        """Where only wins are counted a hand has one figure, whichever seat is asked about."""
        return self._figures.get(self._cell(hand, seat))

    def figures_in(self, hand: int) -> list[PadEntry]:
        seats = [None] if self.counts_wins else self.seats_in(hand)
        return [entry for seat in seats if (entry := self.figure(hand, seat))]

    def missing(self, hand: int) -> list[int]:
        return [seat for seat in self.seats_in(hand) if self.figure(hand, seat) is None]

    def erasable(self) -> list[PadEntry]:
        """The figures of the latest hand that has any, until the game is finished."""
        if self.pad.finished:
            return []
        return self.figures_in(self.hand) or (self.figures_in(self.hand - 1) if self.hand else [])

    def corrections(self) -> list[tuple[int, PadEntry, PadEntry]]:
        """Each entry that replaced or erased a figure: its place in the list, the old, the new."""
        found = []
        standing: dict[tuple[int, int | None], PadEntry] = {}
        for number, entry in enumerate(self.pad.entries):
            cell = self._cell(entry.hand, entry.seat)
            if cell in standing and not standing[cell].erased:
                found.append((number, standing[cell], entry))
            standing[cell] = entry
        return found

    def contracts_open_in(self, hand: int) -> dict[str, int]:
        """The contracts that no other hand has crossed off, each with its place in the rules."""
        codes = [read_contract(code).code for code in self.rules.hands]
        others = (it.contract for at, it in enumerate(self.sheet.results) if at != hand)
        left = Counter(codes) - Counter(filter(None, others))
        return {code: codes.index(code) for code in left}

    def dealer(self) -> int:
        """The first player deals the first hand, and the deal passes on to the next who plays."""
        dealer = -1
        for hand in range(self.hand + 1):
            seats = self.seats_in(hand) or [0]
            dealer = next((seat for seat in seats if seat > dealer), seats[0])
        return dealer

    def result(self) -> GameResult:
        pad = self.pad
        owners = [
            SeatOwner(
                holder=Seat(player.name, player.key, None),
                hands=range(self.hand)[player.joined : player.left],
                retired=player.left is not None,
            )
            for player in pad.players
        ]
        came_late = any(player.joined for player in pad.players)
        return structs.replace(
            result_from_sheet(self.sheet, owners, pad.id, pad.server_key, pad.started, pad.name),
            scores_carried=came_late or bool(pad.rules.starting_scores),
            real_cards=True,
            in_an_evening=pad.evening is not None,
        )

    def _cell(self, hand: int, seat: int | None) -> tuple[int, int | None]:
        return hand, None if self.counts_wins else seat

    def _is_complete(self, hand: int) -> bool:
        return bool(self.seats_in(hand)) and not self.missing(hand)

    def _result_of(self, hand: int) -> HandResult:
        """If two players were written down as going out, neither has won the hand."""
        figures, seats = self.figures_in(hand), range(len(self.pad.players))
        out = [entry for entry in figures if entry.went_out]
        winner = out[0] if len(out) == 1 else None
        chosen = winner.contract if winner else None
        listed = hand if self.rules.order == "fixed" else chosen  # a place in the rules' list
        scores = {entry.seat: 1 if self.counts_wins else entry.points for entry in figures}
        cards = {entry.seat: entry.cards for entry in figures}
        return HandResult(
            ending=Ending.OUT if winner else Ending.NOTHING_FITS,
            winner=winner.seat if winner else None,
            contract=None if listed is None else read_contract(self.rules.hands[listed]).code,
            leftovers=tuple(cards.get(seat, ()) for seat in seats),
            scores=tuple(scores.get(seat, 0) for seat in seats),
            bonus=winner.points if winner else 0,
        )

    def _starting_scores(self, results: list[HandResult]) -> tuple[int, ...]:
        """Someone who joins late starts level with the worst, as the hands before now stand."""
        players, worst = self.pad.players, min if self.counts_wins else max
        starts = [self.rules.starting_score(seat) for seat in range(len(players))]
        for seat in sorted(range(len(players)), key=lambda seat: players[seat].joined):
            joined = players[seat].joined
            earlier = [it for it in self.seats_in(joined) if players[it].joined < joined]
            if earlier:
                totals = (
                    starts[it] + sum(r.scores[it] for r in results[:joined]) for it in earlier
                )
                starts[seat] = worst(totals)
        return tuple(starts) if any(starts) else ()
