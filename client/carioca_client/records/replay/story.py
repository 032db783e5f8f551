"""A logged game made ready to be told, a chapter to a hand."""

from carioca_client.records.auditing import report
from carioca_client.records.auditing.files import AuditedFile
from carioca_client.records.auditing.hand_numbers import numbered
from carioca_client.records.replay.chapter import Chapter
from carioca_client.records.replay.told_move import Eyes
from carioca_client.words.narration import listed
from carioca_client.words.ranking import Rank, ranking
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.spelling import bare, quoted
from carioca_protocol.log.audit import Verdict


class Story:
    def __init__(self, words: Words, file: AuditedFile) -> None:
        """Refuses a file that holds no game."""
        audit = file.audit
        if not (audit.referee and audit.sheet):
            raise report.not_a_game(words, file)
        self.words = words
        self.file = file.for_others()
        self.audit = self.file.audit
        self.header = audit.referee.header
        self.sheet = audit.sheet
        self.names = file.names
        self.warnings = report.warnings(words, self.file)
        dealt = [hand for hand in audit.referee.hands if hand.deal]
        self.chapters = [Chapter(words, self.audit, hand, hand is dealt[-1]) for hand in dealt]

    @property
    def is_decided(self) -> bool:
        """Whether the score sheet is a result, with a winner."""
        return self.file.result is not None and self.file.result.is_decided

    def ranking(self) -> list[Rank]:
        retired = self.file.result.retired if self.file.result else ()
        return ranking(self.words, self.sheet, self.names, retired)

    @property
    def is_beyond_doubt(self) -> bool:
        return self.is_decided and not self.warnings and self.audit.confirmed

    def badge(self) -> str:
        """The verdict in a few words."""
        words = self.words
        badge = words.say("replay.audit", verdict=report.verdict_word(words, self.audit))
        if self.audit.verdict is Verdict.VALID and not self.audit.confirmed:
            badge = words.say("replay.unconfirmed", badge=badge)
        return f"{badge} (!)" if self.warnings else badge

    def outcome(self) -> list[str]:
        """Any tie-break, and last who won. A log that is cut or fails has no winner."""
        sentences = report.outcome(self.words, self.file)
        if not self.is_decided:
            return sentences
        leaders = (rank for rank in self.ranking() if rank.place == 1)
        return [rank.tie_break for rank in leaders if rank.tie_break] + sentences

    def seat_changes(self) -> list[str]:
        """Who played which hands, in each seat that changed hands."""
        players = [player for player in self.audit.players if player.hands]
        shared = [player for player in players if len(player.hands) < len(self.audit.deals)]
        return [
            self.words.say(
                "replay.played_by" if player.holder.key else "replay.played_by_bot",
                name=player.holder.name,
                hands=numbered(self.words, "hands", player.hands),
            )
            for player in shared
        ]

    def scores_title(self) -> str:
        return self.words.say("replay.scores" if self.is_decided else "replay.scores_so_far")

    def seats_by_name(self) -> dict[str, int]:
        seats = {player.holder.name: player.seat for player in self.audit.players}
        return seats | {holder.name: seat for seat, holder in enumerate(self.audit.seats)}

    def seat_of(self, typed: str | None) -> Eyes:
        """The seat of a name as people type it, or of a number from 1."""
        if typed is None:
            return None
        seats = self.seats_by_name()
        numbers = {str(seat + 1): seat for seat in range(len(self.names))}
        seat = (numbers | {bare(name): seat for name, seat in seats.items()}).get(bare(typed))
        if seat is None:
            raise Refusal("no_such_player", text=quoted(typed), players=listed(self.words, seats))
        return seat
