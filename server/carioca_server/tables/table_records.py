"""What one table writes down: its rows in the store, and its lines on the host's console."""

from carioca_protocol.log import records
from carioca_protocol.log.confirmation import is_confirmed
from carioca_protocol.log.dealer import Dealer
from carioca_protocol.log.records import MAGIC, Record
from carioca_protocol.standings.results import GameResult, result_of
from carioca_protocol.wire.names import printable
from carioca_server.storage.setup import Setup
from carioca_server.storage.store import Stage
from carioca_server.tables.services import Services


class TableRecords:
    def __init__(self, services: Services, number: int, setup: Setup) -> None:
        self._services, self._number, self._setup = services, number, setup
        self._outbox = services.outbox

    def save_setup(self, stage: Stage) -> None:
        self._outbox.changes.save_setup(self._number, self._setup, stage)

    def save_player(self, key: bytes | None, seated: bool) -> None:
        if key:
            self._outbox.changes.save_player(self._number, key, seated)

    def bring_back(self, key: bytes) -> None:
        """A game that a player had put away is on their list again."""
        self._outbox.changes.put_away(self._setup.game_id, key, away=False)

    def delete(self) -> None:
        self._outbox.changes.delete(self._number)

    def save_record(self, position: int, raw: bytes) -> None:
        self._outbox.changes.records.append((self._number, position, raw))

    def save_consequences(self, record: Record, dealer: Dealer) -> None:
        """All that goes with a record other than a move, in the same commit."""
        changes, referee, log = self._outbox.changes, dealer.referee, self._log
        match record:
            case records.Header(seats=seats, rules=rules):
                self.save_record(-1, MAGIC)
                for seat in seats:
                    self.save_player(seat.key, seated=True)
                names = ", ".join(seat.name for seat in seats)
                log("started", players=names, rules=printable(rules.name))
            case records.Commitments() | records.Deal():
                changes.save_secrets(self._number, dealer.secrets)
            case records.Retired(seat):
                log("retired", name=referee.seats[seat].name)
            case records.SeatVoted(newcomer=newcomer):
                log("voted_pass_seat", name=newcomer.name)
            case records.HandVoted():
                log("voted_end_hand")
            case records.GameVoted():
                log("voted_end_game")
            case records.Seal():
                changes.finish(self._number, self._setup, bytes(referee.log))
                result = result_of(referee, is_confirmed(referee))
                for listener in self._services.on_sealed:
                    listener(self._number, self._setup, result)
                self._log_result(result)

    def _log_result(self, result: GameResult) -> None:
        if result.winners:
            self._log("finished", winners=", ".join(share.name for share in result.winners))
        else:
            self._log("finished_unscored")

    def _log(self, event: str, **details: object) -> None:
        self._services.console.log(event, table=self._setup.name, **details)
