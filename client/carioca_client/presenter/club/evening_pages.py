"""An evening as one person sees it: where it stands, and what they can do about it."""

import math
from collections.abc import Iterator

from carioca_client.presenter.club.standings_pages import sharing, stars_blocks
from carioca_client.presenter.offers import offer
from carioca_client.presenter.pages.rulesets import ruleset_title
from carioca_client.presenter.seam import actions, club_actions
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
)
from carioca_client.words.narration import listed
from carioca_client.words.share_words import table_message
from carioca_client.words.standings_words import BY_STARS, shown_name
from carioca_client.words.wording import Words
from carioca_protocol.standings.stars import has_a_winner
from carioca_protocol.wire.club_messages import DrawnTableInfo, EveningInfo


class EveningView:
    def __init__(
        self, words: Words, evening: EveningInfo, at: bytes | None, follows_draws: bool
    ) -> None:
        """`at` is the table or scorepad where the player is."""
        self._follows_draws = follows_draws
        self._words, self.evening, self._at = words, evening, at
        self._id = evening.id.hex()
        self.seating = any(table.state == "seating" for table in evening.tables)
        self.unfinished = [table for table in evening.tables if table.state != "finished"]
        self.title = words.say("club.evening", name=evening.name)

    @property
    def urgency(self) -> tuple[bool, ...]:
        """Of two evenings, the one with the greater urgency takes the foreground."""
        is_here = any(table.game_id == self._at for table in self.evening.tables)
        going_on = not self.evening.ended
        return going_on, self.seating, is_here, going_on and self.evening.drawn > 0

    def progress(self) -> str:
        words, evening = self._words, self.evening
        rounds = {"round": evening.drawn, "rounds": evening.rounds}
        if evening.ended and evening.unfinished:
            return words.say("club.ended_unfinished", count=evening.unfinished)
        if evening.ended:
            first = [shown_name(line) for line in evening.standings.people if line.rank == 1]
            key = "club.ended_won" if has_a_winner(evening.standings.people) else "club.ended"
            return words.say(key, count=len(first), names=listed(words, first))
        if not evening.drawn:
            return words.say("club.signing_up", count=len(evening.members))
        if self.seating:
            return words.say("club.seating", **rounds)
        key = "club.playing" if self.unfinished else "club.round_over"
        return words.say(key, count=len(self.unfinished), **rounds)

    def status(self) -> str:
        """The progress, and what comes next for this player."""
        words, evening = self._words, self.evening
        if self.table_to_go_to():
            return words.say("club.table_awaits")
        if evening.ended or self.seating or evening.drawn == evening.rounds:
            return self.progress()
        if evening.in_charge:
            next_step = "" if self.unfinished else words.say("club.you_draw")
        else:
            key = "club.they_draw" if self._follows_draws else "club.they_draw_and_call"
            next_step = words.say(key, name=evening.organiser.name)
        ranks = (line.rank for line in evening.standings.people if line.mine)
        own_rank = [words.say("club.your_rank", rank=rank) for rank in ranks]
        return " ".join([self.progress(), *own_rank, next_step]).rstrip()

    def table_to_go_to(self) -> DrawnTableInfo | None:
        table = self.evening.my_table
        awaits = table and table.state == "seating" and table.game_id != self._at
        return table if awaits else None

    def steps(self) -> list[Offer]:
        words, evening = self._words, self.evening
        if table := self.table_to_go_to():
            return [offer(words, "go", club_actions.GoToTable(table.game_id.hex()), primary=True)]
        rounds_left = not evening.ended and evening.drawn < evening.rounds
        if not (evening.in_charge and rounds_left) or self.seating:
            return []
        draw = club_actions.StartRound(self._id, evening.drawn + 1)
        label = words.say("offers.next_round", round=draw.round)
        return [Offer("next_round", label, draw, primary=not self.unfinished)]

    def item(self, only_one: bool) -> Item:
        """In one line, where it is not in the foreground."""
        words, name = self._words, "" if only_one else self.evening.name
        offers = [offer(words, "evening", actions.OpenPage("evening", self._id), name)]
        if self.can_sign_up:
            join = club_actions.JoinEvening(self._id)
            offers.insert(0, offer(words, "sign_up", join, name, note=self.title, primary=True))
        return Item(self.title, self.progress(), (*self.steps(), *offers))

    def page(self) -> Page:
        steps = [Buttons(tuple(self.steps()))] if self.steps() else []
        return Page("evening", self.title, (Paragraph(self.status()), *steps, *self.blocks()))

    def blocks(self) -> Iterator[Block]:
        words, evening = self._words, self.evening
        if evening.standings.people:
            yield from stars_blocks(words, evening.standings, BY_STARS)
            if not self.unfinished:
                title = (
                    f"{self.title} · {self.progress()}"
                    if evening.drawn < evening.rounds and not evening.ended
                    else self.title
                )
                yield from sharing(
                    words, table_message(words, title, evening.standings, by_stars=True)
                )
        if self.unfinished:
            yield Items(tuple(map(self._table_item, self.unfinished)))
        if not evening.ended:
            yield Paragraph(self._terms(), apart=True)
            yield Paragraph(self._members())
            yield Buttons(tuple(self.offers()))

    def room_blocks(self) -> tuple[Block, ...]:
        return Heading(self.title), *self.blocks()

    def _terms(self) -> str:
        evening = self.evening
        return self._words.say(
            "club.terms",
            count=evening.rounds,
            size=evening.size,
            rules=ruleset_title(self._words, evening.rules),
            name=evening.organiser.name,
        )

    @property
    def can_sign_up(self) -> bool:
        """Someone whom the organiser enrolled can too, so as to play on their own device."""
        evening = self.evening
        me = evening.members[evening.me] if evening.me is not None else None
        plays_on_a_device = evening.signed_up and me is not None and me.has_device
        return not (plays_on_a_device or evening.ended) and evening.drawn < evening.rounds

    def offers(self) -> Iterator[Offer]:
        """What the player can change about an evening that has not ended."""
        words, evening = self._words, self.evening
        if self.can_sign_up:
            yield offer(words, "sign_up", club_actions.JoinEvening(self._id), primary=True)
        if evening.signed_up:
            yield offer(words, "drop_out", club_actions.LeaveEvening(self._id))
        others = [it for at, it in enumerate(evening.members) if at != evening.me]
        names = tuple((it.name, it.name) for it in others if it.attendance != "withdrawn")
        if evening.organising and names:
            who = Blank("name", words.say("offers.name_blank"), choices=names)
            yield offer(words, "strike", club_actions.LeaveEvening(self._id, ""), blanks=[who])
        if evening.organising:
            yield from self._real_card_offers()
            yield offer(words, "end_evening", club_actions.FinishEvening(self._id))

    def _real_card_offers(self) -> Iterator[Offer]:
        words, evening = self._words, self.evening
        who = Blank("name", words.say("club.enrol_blank"))
        yield offer(words, "enrol", club_actions.EnrolMember(self._id), blanks=[who])
        most = max(evening.real_tables, math.ceil(len(evening.members) / evening.size))
        counts = tuple((str(count), str(count)) for count in range(most + 1))
        tables = Blank(
            "count", words.say("club.real_tables_blank"), str(evening.real_tables), counts
        )
        yield offer(words, "real_tables", club_actions.ChooseRealTables(self._id), blanks=[tables])

    def _members(self) -> str:
        words, evening = self._words, self.evening
        present = [it for it in evening.members if it.attendance in ("ready", "playing")]
        groups = {
            "members": present,
            "no_device": [it for it in present if not it.has_device],
            "offline": [it for it in evening.members if it.attendance == "offline"],
        }
        sentences = [
            words.say(f"club.{key}", names=listed(words, (it.name for it in members)))
            for key, members in groups.items()
            if members
        ]
        if evening.real_tables:
            sentences.append(words.say("club.real_tables", count=evening.real_tables))
        return " ".join(sentences)

    def _table_item(self, table: DrawnTableInfo) -> Item:
        words, evening, offers = self._words, self.evening, []
        if table.state == "playing" and table.game_id != self._at:
            going: actions.Action = club_actions.GoToTable(table.game_id.hex())
            if table.real_cards:
                going = club_actions.VisitScorepad(table.game_id.hex())
            if evening.me in table.members:
                offers.append(offer(words, "go", going))
            else:
                offers.append(offer(words, "watch", going, table.name))
        names = ", ".join(evening.members[index].name for index in table.members)
        mark = f" ({words.say('games.real_cards')})" if table.real_cards else ""
        return Item(table.name + mark, names, tuple(offers))
