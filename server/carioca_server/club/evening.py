"""What is stored of an evening: its terms, its members, and the tables of each round."""

from msgspec import Struct

from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import Rules
from carioca_protocol.standings.stars import EveningRecord, LaterKey, LoneMember
from carioca_protocol.wire.club_messages import MAX_MEMBERS
from carioca_protocol.wire.names import likeness
from carioca_protocol.wire.terms import TableOptions


class Member(Struct):
    name: str
    key: bytes
    withdrawn: bool = False
    has_device: bool = True  # someone with none plays only with real cards
    is_bot: bool = False  # and a bot never does


class DrawnTable(Struct):
    game_id: bytes
    name: str
    keys: list[bytes]
    real_cards: bool = False  # then `game_id` is that of its scorepad
    keys_in_game: dict[bytes, bytes] = {}  # by a member's key, where the game knows them by another

    @property
    def has_one_person(self) -> bool:
        """Nobody else sat down. They play a bot to pass the time, and the evening does not wait."""
        return len(self.keys) == 1

    def key_in_game(self, key: bytes) -> bytes:
        return self.keys_in_game.get(key, key)

    def change_key(self, old: bytes, new: bytes) -> None:
        """The game keeps its own, so that claiming a name gives no right to write on a scorepad."""
        if old in self.keys:
            self.keys[self.keys.index(old)] = new
            self.keys_in_game[new] = self.keys_in_game.pop(old, old)


class Evening(Struct, kw_only=True):
    """Stored by field name, so a later version can add fields with defaults."""

    id: bytes
    name: str
    organiser: Member
    rules: Rules
    options: TableOptions
    size: int
    rounds: int
    updated: float
    members: list[Member] = []
    drawn: list[list[DrawnTable]] = []  # by round
    seating: bool = False  # the last round's tables have not started
    ended: bool = False  # it has no more rounds, though tables may still be playing
    opened: float = 0
    server_key: bytes = b""
    planned: list[list[list[bytes]]] = []  # the keys at each table of the rounds to come
    real_tables: int = 0  # in each round, at least
    archived: bool = False  # it has left the lobby, and its result is final

    def __post_init__(self) -> None:
        self.opened = self.opened or self.updated  # 0.2.0 did not store it

    def record(self) -> EveningRecord:
        names = {member.key: member.name for member in self.members}
        alone = (table.keys[0] for table in self.all_tables if table.has_one_person)
        return EveningRecord(
            id=self.id,
            server_key=self.server_key,
            name=self.name,
            started=int(self.opened),
            games=tuple(table.game_id for table in self.all_tables if not table.has_one_person),
            ended=self.ended,
            updated=int(self.updated),
            left_alone=tuple(LoneMember(names[key], key) for key in alone if key in names),
            later_keys=tuple(
                LaterKey(table.game_id, in_game, later)
                for table in self.all_tables
                for later, in_game in table.keys_in_game.items()
            ),
        )

    @property
    def all_tables(self) -> list[DrawnTable]:
        return [table for tables in self.drawn for table in tables]

    @property
    def tables(self) -> list[DrawnTable]:
        """The last round's."""
        return self.drawn[-1] if self.drawn else []

    def attending(self) -> list[Member]:
        return [member for member in self.members if not member.withdrawn]

    def member_with(self, key: bytes) -> Member | None:
        return next((member for member in self.members if member.key == key), None)

    def has_signed_up(self, key: bytes) -> bool:
        return any(member.key == key for member in self.attending())

    def member_named(self, name: str) -> Member | None:
        wanted = likeness(name)
        return next((it for it in self.attending() if likeness(it.name) == wanted), None)

    def sign_up(self, name: str, key: bytes, has_device: bool = True, is_bot: bool = False) -> None:
        """Someone with a device takes the place, and the stars, of a namesake who has none."""
        member, namesake = self.member_with(key), self.member_named(name)
        if namesake and namesake is not member:
            # A member who did so would have two people's stars.
            may_be_them = has_device and not is_bot and member is None
            if namesake.has_device or not may_be_them:
                raise Refusal("name_in_evening", name=namesake.name)
            for table in self.all_tables:
                table.change_key(namesake.key, key)
            member, namesake.key = namesake, key
        if member is None:
            if len(self.members) >= MAX_MEMBERS:
                raise Refusal("evening_full", most=MAX_MEMBERS)
            member = Member(name, key)
            self.members.append(member)
        if (member.has_device, member.is_bot) != (has_device, is_bot):
            self.planned = []  # since it says who sits at the tables with real cards
        member.name, member.withdrawn = name, False
        member.has_device, member.is_bot = has_device, is_bot

    def withdraw(self, member: Member) -> None:
        """Someone who has played stays on the list."""
        if any(member.key in table.keys for table in self.all_tables):
            member.withdrawn = True
        else:
            self.members.remove(member)
