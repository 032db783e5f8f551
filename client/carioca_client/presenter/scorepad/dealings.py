"""What a player asks of a scorepad, the questions that come back, and what others write."""

from collections.abc import Callable
from functools import partial
from typing import cast, get_args

from msgspec import structs

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.pages.example_cards import example_melds
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.scorepad import typed
from carioca_client.presenter.seam import club_actions
from carioca_client.session.notices import ClubChanged, Declined, Notice
from carioca_client.session.session import Session
from carioca_client.words.pad_words import entry_sentence, figure_words
from carioca_client.words.rules_words import contract_words
from carioca_client.words.vocabulary import named, one_of
from carioca_engine.refusal import Refusal
from carioca_engine.rules.presets import DEFAULT_PRESET
from carioca_engine.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS
from carioca_protocol.standings.pad_sheet import PadSheet
from carioca_protocol.wire import pad_requests
from carioca_protocol.wire.names import MAX_TABLE_NAME, clean_player_name
from carioca_protocol.wire.pad_requests import Doubt, WriteFigure
from carioca_protocol.wire.scorepad import Scorepad

_SEEN_ALREADY: frozenset[Doubt] = frozenset({"pad_already_written"})


class PadDealings:
    def __init__(self, dialogue: Dialogue, session: Session, shelf: RulesShelf) -> None:
        self._dialogue, self._session, self._shelf = dialogue, session, shelf
        self._last_written: WriteFigure | None = None  # to send again if it is doubted
        self._last_seen: Scorepad | None = None

    def act(self, action: club_actions.PadAction) -> None:
        words, send = self._dialogue.words, self._session.send
        match action:
            case club_actions.OpenScorepad():
                self._open(typed.read_names(action.names))
            case club_actions.VisitScorepad():
                send(pad_requests.VisitPad(bytes.fromhex(action.pad), action.watch))
            case club_actions.WritePoints():
                self._write(action)
            case club_actions.JoinScorepadAs():
                send(pad_requests.JoinPadAs(self._pad().pad.id, self._player(action.name)))
            case club_actions.AddPlayer():
                send(pad_requests.AddToPad(self._pad().pad.id, clean_player_name(action.name)))
            case club_actions.RemovePlayer():
                name = self._player(action.name)
                removal = partial(send, pad_requests.RemoveFromPad(self._pad().pad.id, name))
                self._unless_a_slip(words.say("scorepad.confirm_remove", name=name), removal)
            case club_actions.FinishScorepad():
                pad = self._pad()
                finishing = partial(send, pad_requests.FinishPad(pad.pad.id))
                if pad.figures_in(pad.hand):
                    question = words.say("scorepad.confirm_unfinished_hand", hand=pad.hand + 1)
                    self._dialogue.confirm(question, finishing)
                else:
                    self._unless_a_slip(words.say("scorepad.confirm_finish"), finishing)

    def follow(self, notice: Notice) -> None:
        if isinstance(notice, Declined) and notice.why.code in get_args(Doubt):
            self._ask_about(notice.why)
        elif isinstance(notice, ClubChanged):
            before, pad = self._last_seen, self._session.club.shown_pad.pad
            self._last_seen = pad
            has_moved = (before and before.id) != (pad and pad.id)
            if has_moved:
                self._dialogue.start_afresh()
            elif before and pad and pad.entries[len(before.entries) :]:
                self._tell_of_entries(PadSheet(pad), since=len(before.entries))

    def _pad(self) -> PadSheet:
        if (pad := self._session.club.shown_pad.pad) is None:
            raise Refusal("not_on_offer")
        return PadSheet(pad)

    def _player(self, text: str) -> str:
        return one_of(self._dialogue.words, text, self._pad().names)

    def _unless_a_slip(self, question: str, deed: Callable[[], object]) -> None:
        """A button can be tapped by accident, so it is confirmed. A typed command is not."""
        if self._dialogue.words.front_end.is_tapped:
            self._dialogue.confirm(question, deed)
        else:
            deed()

    def _open(self, names: list[str]) -> None:
        """With the rules of the scorepad or the table where the player is."""
        words, session = self._dialogue.words, self._session
        if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
            raise Refusal("pad_needs_names", least=MIN_PLAYERS, most=MAX_PLAYERS)
        here = session.club.shown_pad.pad or session.table
        rules = (
            structs.replace(here.rules, starting_scores=())
            if here
            else self._shelf.find(words, DEFAULT_PRESET)
        )
        name = words.say("scorepad.usual_name", name=session.name)[:MAX_TABLE_NAME]
        session.send(pad_requests.OpenPad(name, tuple(names), rules))

    def _write(self, action: club_actions.WritePoints) -> None:
        words, pad = self._dialogue.words, self._pad()
        if action.pad != pad.pad.id.hex():
            raise Refusal("not_on_offer")
        number, text = (action.hand, action.text) if action.hand else typed.read_hand(action.text)
        hand = number - 1
        if hand >= pad.hand + (not pad.pad.finished):
            raise Refusal("pad_no_such_hand", hand=number)
        despite = _SEEN_ALREADY if action.correcting else frozenset()
        if pad.counts_wins and not action.name and (not text or named(text.strip(), ["nobody"])):
            self._send(WriteFigure(pad.pad.id, hand, "", despite=despite))
            return
        if pad.counts_wins and not action.name and text.strip() == typed.ERASE:
            self._session.send(pad_requests.EraseFigure(pad.pad.id, hand, ""))
            return
        name, text = (
            (self._player(action.name), text)
            if action.name
            else typed.read_player(words, text, pad.names)
        )
        if text.strip() == typed.ERASE:
            self._session.send(pad_requests.EraseFigure(pad.pad.id, hand, name))
            return
        figure = typed.with_cards(action.cards)
        if not figure.cards and (text or not pad.counts_wins):
            figure = typed.read_figure(words, text, pad.rules, hand)
        request = WriteFigure(pad.pad.id, hand, name, figure.points, figure.cards, despite=despite)
        if figure.went_out and pad.rules.order == "free":
            self._send_with_contract(request, pad.contracts_open_in(hand), figure.contract)
        else:
            self._send(request)

    def _send_with_contract(
        self, request: WriteFigure, still_open: dict[str, int], given: str | None
    ) -> None:
        words = self._dialogue.words
        if given and given not in still_open:
            raise Refusal("pad_contract_crossed_off")
        ways = [
            (
                contract_words(words, code),
                example_melds(code) if words.front_end.draws_cards else (),
                partial(self._send, structs.replace(request, contract=listed)),
            )
            for code, listed in still_open.items()
            if given in (code, None)
        ]
        if len(ways) == 1:
            *_, send_it = ways[0]
            send_it()
        else:
            self._dialogue.ask_which(
                words.say("scorepad.which_contract", name=request.player), ways
            )

    def _send(self, request: WriteFigure) -> None:
        self._session.send(request)
        self._last_written = request
        if (page := self._dialogue.page()) and page.name == "correct":
            self._dialogue.close_page()

    def _ask_about(self, doubt: Refusal) -> None:
        dialogue, words, request = self._dialogue, self._dialogue.words, self._last_written
        if request is None or self._session.club.shown_pad.pad is None:
            return
        sentences, pad = [words.explain(doubt), words.say("scorepad.write_anyway")], self._pad()
        seat = pad.names.index(request.player) if request.player in pad.names else None
        if doubt.code in _SEEN_ALREADY and (written := pad.figure(request.hand, seat)):
            sentences[1] = words.say("scorepad.replace", figure=figure_words(words, pad, written))
        again = structs.replace(request, despite=request.despite | {cast(Doubt, doubt.code)})
        dialogue.dismiss()
        dialogue.confirm(" ".join(sentences), partial(self._send, again))

    def _tell_of_entries(self, pad: PadSheet, since: int) -> None:
        replaced = {number: before for number, before, _ in pad.corrections()}
        for number, entry in enumerate(pad.pad.entries[since:], since):
            sentence = entry_sentence(self._dialogue.words, pad, entry, replaced.get(number))
            self._dialogue.tell(sentence)
