"""What is the same at a table before, during and after its game: chat, its rules, leaving."""

from abc import ABC

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.offers import offer
from carioca_client.presenter.places.place import Place
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import Blank, Offer
from carioca_client.session.session import Session
from carioca_protocol.wire import requests
from carioca_protocol.wire.messages import TableInfo
from carioca_protocol.wire.names import MAX_CHAT, MAX_TABLE_NAME


class AtTable(Place, ABC):
    def __init__(
        self, dialogue: Dialogue, session: Session, shelf: RulesShelf, table: TableInfo
    ) -> None:
        super().__init__(dialogue)
        self.session, self.shelf, self.table = session, shelf, table

    def position(self) -> Position:
        table = self.table
        return Position(
            title=self.words.say("rooms.table", name=table.name),
            game=table.game_id.hex(),
            names=self.session.names,
            spectators=table.spectators,
            code=table.code,
            me=table.seat,
            rules=table.rules,
            hints=table.options.hints and (table.seat is None or table.seats[table.seat].hints),
            aids=table.options.aids,
            look_back=table.options.look_back,
        )

    def menu(self) -> list[Offer]:
        words = self.words
        text = Blank("text", words.say("offers.chat_blank"), longest=MAX_CHAT)
        offers = [offer(words, "say", actions.SendChat(""), blanks=[text])]
        if self.shelf.can_save:
            name = Blank("name", words.say("offers.name_blank"), longest=MAX_TABLE_NAME)
            offers.append(offer(words, "save", actions.SaveRules(), blanks=[name]))
        if words.front_end.redraws:
            offers.append(offer(words, "tutorial", actions.StartTutorial()))
        return [*offers, offer(words, "leave", actions.LeaveTable())]

    def act(self, action: actions.Action) -> None:
        match action:
            case actions.SendChat():
                if action.text.strip():
                    self.session.chat(action.text)
            case actions.SaveRules():
                path = self.shelf.save(self.words, self.table.rules, action.name)
                self.dialogue.reply(self.words.say("talk.rules_saved", name=path.stem, path=path))
            case actions.LeaveTable():
                self.leave()
            case _:
                super().act(action)

    def leave(self) -> None:
        self.session.send(requests.Leave())
