"""The commands on offer in a scene, other than moves, and what to suggest on an empty line."""

from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.seam.pages import Buttons, Items, Offer
from carioca_client.presenter.seam.scene import Scene
from carioca_client.terminal.language.command import (
    Command,
    Suggestion,
    command_suggestion,
    offer_suggestion,
)
from carioca_client.terminal.language.creator_commands import CREATORS_COMMANDS, CreatorCommands
from carioca_client.terminal.language.game_commands import game_commands
from carioca_client.terminal.language.lobby_commands import LobbyCommands
from carioca_client.terminal.language.offered import offered_command
from carioca_client.words.vocabulary import MOVES, command_names
from carioca_client.words.wording import Words

_AT_MANY_PLACES = (
    *("help", "hint", "hand", "sort", "move", "melds", "discards", "scores", "summary", "bell"),
    *("history", "say", "save", "leave", "quit"),
)
_AT_A_SCOREPAD = ("rules", "set")  # of the commands of a table's creator
_IN_THE_LOBBY = ("join", "create", "private", "watch", "tables")


def _on_offer(presenter: Presenter) -> list[Offer]:
    return [*presenter.dialogue.printed_offers(), *presenter.scene().offers()]


def place_commands(presenter: Presenter) -> LobbyCommands | CreatorCommands | None:
    scene, words = presenter.scene(), presenter.words
    if scene.place == "lobby":
        return LobbyCommands(words, _on_offer(presenter), presenter.rules)
    if table := presenter.place.table_in_charge():
        return CreatorCommands(words, table, presenter.rules)
    return None


def scene_commands(presenter: Presenter, own: dict[str, Command]) -> dict[str, Command]:
    """The scene's commands and the terminal's `own`. Those special to this place come first."""
    scene, words = presenter.scene(), presenter.words
    known = command_names(words)
    offers: dict[str, list[Offer]] = {}
    for offer in _on_offer(presenter):
        if offer.name in known:
            offers.setdefault(offer.name, []).append(offer)
    commands = {name: offered_command(words, alike) for name, alike in offers.items()}
    if place := place_commands(presenter):
        only = _AT_A_SCOREPAD if scene.place == "scorepad" else known
        commands |= {name: it for name, it in place.commands().items() if name in only}
    commands |= game_commands(words, scene, presenter.place.position()) | own
    order = sorted(known, key=lambda name: name in _AT_MANY_PLACES)
    return {name: commands[name] for name in order if name in commands}


def next_steps(words: Words, scene: Scene) -> list[Suggestion]:
    """What the status invites, the first choice about each thing in the room, and its buttons."""
    known = command_names(words)
    steps = [offer_suggestion(words, offer) for offer in scene.steps]
    for block in scene.room.blocks if scene.room else ():
        if isinstance(block, Items):
            first = (offer for item in block.items for offer in item.offers if offer.primary)
            steps += [offer_suggestion(words, offer) for offer in first if offer.name in known]
        elif isinstance(block, Buttons):
            names = [offer.name for offer in block.offers]
            steps += [
                command_suggestion(words, offer.name)
                if names.count(offer.name) > 1
                else offer_suggestion(words, offer)
                for offer in block.offers
                if offer.name in known
            ]
    if scene.place == "waiting_room" and not steps:
        steps = [command_suggestion(words, "say", more=True), command_suggestion(words, "leave")]
    if scene.place == "scorepad":
        writing = [offer for offer in scene.menu if offer.name == "points" and offer.subject]
        steps = [*(offer_suggestion(words, offer) for offer in writing), *steps]
    if scene.room and scene.place in ("game_over", "tutorial"):
        steps.append(command_suggestion(words, "quit"))
    return list(dict.fromkeys(steps))


def why_not(scene: Scene, command: str) -> str:
    """The refusal code for a command that is not on offer here."""
    waiting = scene.place == "waiting_room"
    if waiting or scene.place in ("game", "game_over"):
        if command in CREATORS_COMMANDS:
            return "not_the_creator" if waiting else "already_started"
        if command in _IN_THE_LOBBY:
            return "leave_first"
    if command in MOVES and (waiting or scene.table):
        return "not_started" if waiting else "only_watching"
    return "not_allowed_here" if command in ("hint", "discards") and scene.hand else "not_now"
