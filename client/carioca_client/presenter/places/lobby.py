"""The lobby: the list of tables, and the ways to one."""

from collections.abc import Iterator

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.offers import offer, page_offer
from carioca_client.presenter.pages.rules import rules_page
from carioca_client.presenter.pages.rulesets import rules_blank, ruleset_title, rulesets_page
from carioca_client.presenter.places.place import Place, Slots
from carioca_client.presenter.places.unfinished import UnfinishedGames, confirm_put_away, game_items
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import (
    Blank,
    Block,
    Buttons,
    Heading,
    Item,
    Items,
    Offer,
    Page,
    Paragraph,
    Tone,
)
from carioca_client.presenter.seam.scene import PlaceName, Remark
from carioca_client.session.session import Session
from carioca_engine.rules.presets import DEFAULT_PRESET
from carioca_engine.rules.ruleset import MAX_PLAYERS
from carioca_protocol.wire import requests
from carioca_protocol.wire.messages import TableSummary
from carioca_protocol.wire.names import MAX_TABLE_NAME, clean_name, printable
from carioca_protocol.wire.terms import TableOptions

_LONGEST_CODE = 12
_NAMES_SHOWN = 3


class InLobby(Place):
    def __init__(
        self, dialogue: Dialogue, session: Session, shelf: RulesShelf, tips: list[str]
    ) -> None:
        super().__init__(dialogue)
        self._session, self._shelf, self._tips = session, shelf, tips
        self._search = ""
        self.unfinished = UnfinishedGames(dialogue, session)

    @property
    def name(self) -> PlaceName:
        return "lobby"

    def status(self, options: TurnOptions | None) -> Remark:
        if not self.words.front_end.takes_commands:
            return Remark("", Tone.TURN)  # buttons speak for themselves
        key = "status.lobby_unfinished" if self._session.saved_games else "status.lobby"
        return Remark(self.words.say(key), Tone.TURN)

    def refresh(self) -> None:
        self._session.send(requests.ListTables(self._search))

    def act(self, action: actions.Action) -> None:
        words, send = self.words, self._session.send
        match action:
            case actions.JoinTable():
                name = printable(action.name).strip()[:MAX_TABLE_NAME]
                send(requests.Join(name, printable(action.code).strip(), action.watch))
            case actions.CreateTable():
                name = clean_name(action.name.strip() or self._usual_name(), MAX_TABLE_NAME)
                rules = self._shelf.find(words, action.rules or self._shelf.usual)
                send(requests.Create(name, rules, TableOptions(private=action.private)))
            case actions.SearchTables():
                self._search = printable(action.text)[:MAX_TABLE_NAME]
                self.refresh()
            case actions.ContinueGame():
                send(requests.Join(game_id=bytes.fromhex(action.game)))
            case actions.ListUnfinished():
                self.unfinished.ask(action)
            case actions.PutGameAway():
                confirm_put_away(self.dialogue, self._session, bytes.fromhex(action.game))
            case _:
                super().act(action)

    def page(self, action: actions.OpenPage) -> Page | None:
        words = self.words
        if action.name == "rulesets":
            return rulesets_page(words, self._shelf, lambda name: actions.OpenPage("rules", name))
        if action.name == "rules":
            return rules_page(
                words, self._shelf.find(words, action.subject or DEFAULT_PRESET), None
            )
        return None

    def menu(self) -> list[Offer]:
        words = self.words
        code = Blank("name", words.say("offers.code_blank"), longest=MAX_TABLE_NAME)
        search = Blank("text", words.say("offers.name_blank"), self._search, (), MAX_TABLE_NAME)
        return [
            offer(words, "join_by_code", actions.JoinTable(), blanks=[code]),
            offer(words, "tables", actions.SearchTables(), blanks=[search]),
            offer(words, "unfinished", actions.ListUnfinished()),
            page_offer(words, "rulesets"),
            offer(words, "tutorial", actions.StartTutorial()),
        ]

    def room(self, slots: Slots) -> Page:
        return Page("lobby", self.words.say("rooms.lobby"), tuple(self._blocks(slots)))

    def _blocks(self, slots: Slots) -> Iterator[Block]:
        words, session = self.words, self._session
        yield Paragraph(words.say("rooms.hello", name=session.name), Tone.STRONG)
        if words.front_end.redraws:  # plain mode printed the tips as they came
            yield from (Paragraph(tip, Tone.TIP) for tip in self._tips)
        yield from slots.featured
        if session.saved_games:
            yield Heading(words.say("rooms.saved_games"))
            yield game_items(words, session.saved_games)
        if session.tables:
            yield Heading(words.say("rooms.tables"))
            yield Items(tuple(map(self._table, session.tables)))
        elif self._search:
            yield Paragraph(words.say("rooms.none_found"), apart=True)
        elif self._nothing_to_join:
            yield Paragraph(words.say("rooms.no_tables"), apart=True)
        if (unlisted := session.table_count - len(session.tables)) > 0 and not self._search:
            yield Paragraph(words.say("rooms.more_tables", count=unlisted))
        yield Buttons((self._creating_offer("create"), self._creating_offer("private")))
        yield from slots.closing

    def _table(self, table: TableSummary) -> Item:
        words, name, count = self.words, table.name, len(table.players)
        state = "private" if table.private else "started" if table.started else "open"
        seats = f"{count}/{table.size}" if table.size else words.say("rooms.players", count=count)
        details = {"rules": ruleset_title(words, table.rules), "names": self._names_at(table)}
        note = words.say(f"rooms.table_{state}", seats=seats, **details)
        blanks = []
        if table.private:
            blanks.append(Blank("code", words.say("offers.code_blank"), longest=_LONGEST_CODE))
        ways = ["watch"] if table.started or count >= MAX_PLAYERS else ["join", "watch"]
        offers = (
            offer(
                words,
                way,
                actions.JoinTable(name, watch=way == "watch"),
                name,
                note=note,
                blanks=blanks,
                primary=way == ways[0],
            )
            for way in ways
        )
        return Item(name, note, tuple(offers), seated=tuple(table.players))

    def _names_at(self, table: TableSummary) -> str:
        """A narrow screen names the first few. Its picture of the table shows them all."""
        names = table.players
        if self.words.front_end.is_narrow and len(names) > _NAMES_SHOWN + 1:
            first, others = ", ".join(names[:_NAMES_SHOWN]), len(names) - _NAMES_SHOWN
            return self.words.say("rooms.and_others", names=first, count=others)
        return ", ".join(names)

    def _creating_offer(self, name: str) -> Offer:
        words = self.words
        blanks = (
            Blank("name", words.say("offers.name_blank"), self._usual_name(), (), MAX_TABLE_NAME),
            rules_blank(words, self._shelf),
        )
        action = actions.CreateTable(private=name == "private")
        urged = name == "create" and self._nothing_to_join
        return offer(words, name, action, blanks=blanks, primary=urged)

    @property
    def _nothing_to_join(self) -> bool:
        """Whether the player should be urged to open a table."""
        session = self._session
        evening_on = any(not evening.ended for evening in session.club.evenings)
        return not (session.tables or session.saved_games or session.club.pads or evening_on)

    def _usual_name(self) -> str:
        return self.words.say("rooms.table_of", name=self._session.name)
