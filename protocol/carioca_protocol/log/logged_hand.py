"""One hand as the log tells it: promised, dealt, played face down, and then opened and checked."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import structs

from carioca_engine.hand import Hand
from carioca_engine.legality import check_move
from carioca_engine.public import PublicHand
from carioca_engine.refusal import Refusal
from carioca_engine.sheet import Ending, HandResult, ScoreSheet
from carioca_protocol.log.fair_deal import SERVER, commitment, deal_hand, hand_id, seed_of
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import Commitments, Deal, HandEnd, Mover, Played, Seat


class LoggedHand:
    def __init__(
        self,
        game: bytes,
        server_key: bytes,
        sheet: ScoreSheet,
        seats: Sequence[Seat],
        commitments: Commitments,
        starter: int | None,
    ) -> None:
        """`starter` is None in the first hand, whose seed picks one."""
        made = commitments.seats
        if len(made) != len(seats) or any(c and s.bot for c, s in zip(made, seats, strict=True)):
            raise Finding("bad_commitments")
        self.number = len(sheet.results)
        self.id = hand_id(game, self.number)
        self.sheet = sheet  # as it stood before this hand
        self.seats = tuple(seats)  # as they were when the commitments were made
        self.holders = [[seat] for seat in seats]  # everyone who sat in each seat during it
        self.commitments = commitments
        self.deal: Deal | None = None
        self.end: HandEnd | None = None
        self.result: HandResult | None = None  # stays None if the game was cut short in this hand
        self.stand_in_moves: dict[int, Mover] = {}  # by their place in the hand, from 0
        self.public: PublicHand | None = None
        self.cards: Hand | None = None  # once the secrets are known
        self.secrets: tuple[bytes, Sequence[bytes | None]] | None = None  # for `dealt_from`
        self._undrawn = sheet  # with any contracts still to be drawn
        self._server_key = server_key
        self._starter = starter

    @property
    def last_holders(self) -> list[Seat]:
        """Who has each seat now or, once the hand is over, had it at the end."""
        return [holders[-1] for holders in self.holders]

    def dealt_from(self, server_secret: bytes, secrets: Sequence[bytes | None]) -> Hand:
        """The hand that these secrets deal, before any move."""
        return self.dealing(server_secret, secrets)()

    def dealing(self, server_secret: bytes, secrets: Sequence[bytes | None]) -> Callable[[], Hand]:
        """`dealt_from`, to be done later. Unlike a hand, it can be sent to another process."""
        seed = seed_of(self.id, server_secret, secrets)
        return partial(deal_hand, self.id, seed, self._undrawn, self._starter)

    def deal_record(self, contributors: tuple[int, ...], dealt: PublicHand) -> Deal:
        """What the log must say of a hand that has just been dealt."""
        lots = dealt.rules.hands if self._undrawn.rules.draw_hands else ()
        return Deal(contributors, dealt.turn, dealt.discards[0], lots)

    def keeps_promise(self, seat: int, secret: bytes) -> bool:
        key = self.seats[seat].key
        made = self.commitments.seats[seat]
        return key is not None and made == commitment(self.id, seat, key, secret)

    def start(self, deal: Deal) -> None:
        committed = [seat for seat, made in enumerate(self.commitments.seats) if made]
        if list(deal.contributors) != [seat for seat in committed if seat in deal.contributors]:
            raise Finding("bad_commitments")
        if deal.starter >= self.sheet.players or self._starter not in (None, deal.starter):
            raise Finding("wrong_starter")
        lots, rules = deal.lots, self._undrawn.rules
        if len(lots) != rules.draw_hands or Counter(lots) - Counter(rules.hands):
            raise Finding("wrong_contracts")
        if lots:
            drawn = structs.replace(rules, hands=lots, draw_hands=0)
            self.sheet = ScoreSheet(drawn, self.sheet.players)
        self.deal = deal
        self.public = PublicHand(self.sheet, deal.starter, deal.upcard)

    def gave_a_secret(self, seat: int, key: bytes | None) -> bool:
        """Whether this very key, and not another in its seat, had a share in the shuffle."""
        return (
            self.deal is not None and seat in self.deal.contributors and self.seats[seat].key == key
        )

    def promised_a_secret(self, seat: int, key: bytes | None) -> bool:
        return self.commitments.seats[seat] is not None and self.seats[seat].key == key

    def play(self, record: Played) -> tuple[int, ...]:
        public, seat, move = self.public, record.seat, record.move
        assert public
        try:
            if self.cards:
                drawers = self.cards.play(seat, move)
            else:
                check_move(public, seat, move, None)
                drawers = public.advance(seat, move)
        except Refusal as why:
            raise Finding("illegal_move", seat=seat).because(why, len(public.history) + 1) from why
        if record.by:
            self.stand_in_moves[len(public.history) - 1] = record.by
        return drawers

    def open(
        self, server_secret: bytes, secrets: Sequence[bytes | None], dealt: Hand | None = None
    ) -> Hand:
        """Rebuild the deck, unless it is `dealt`, and replay the moves with every card known."""
        assert self.deal
        assert self.public
        self._check_secrets(server_secret, secrets)
        cards = dealt or self.dealt_from(server_secret, secrets)
        if cards.public.turn != self.deal.starter:
            raise Finding("wrong_starter")
        if cards.public.discards != [self.deal.upcard]:
            raise Finding("wrong_upcard")
        if cards.public.rules.hands != self.sheet.rules.hands:
            raise Finding("wrong_contracts")
        for number, (seat, move, _) in enumerate(self.public.history, 1):
            try:
                cards.play(seat, move)
            except Refusal as why:
                raise Finding("illegal_move", seat=seat).because(why, number) from why
        if self.public.ending is Ending.VOTE:
            cards.public.block(Ending.VOTE)
        self.cards, self.public, self.secrets = cards, cards.public, (server_secret, secrets)
        return cards

    def finish(self, end: HandEnd) -> Hand:
        if self.cards and self.secrets != (end.server_secret, end.secrets):
            self._check_secrets(end.server_secret, end.secrets)
        cards = self.cards or self.open(end.server_secret, end.secrets)
        result = cards.result() if cards.public.ending else None
        if (end.scores, end.winner) != ((result.scores, result.winner) if result else ((), None)):
            raise Finding("wrong_score")
        self.end, self.result = end, result
        return cards

    def _check_secrets(self, server: bytes, secrets: Sequence[bytes | None]) -> None:
        assert self.deal
        if commitment(self.id, SERVER, self._server_key, server) != self.commitments.server:
            raise Finding("server_secret_changed")
        if len(secrets) != len(self.seats):
            raise Finding("bad_commitments")
        for seat, secret in enumerate(secrets):
            used = seat in self.deal.contributors
            if used != (secret is not None) or (secret and not self.keeps_promise(seat, secret)):
                raise Finding("secret_changed", seat=seat)
