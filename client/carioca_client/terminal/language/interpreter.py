"""Typed lines into actions, and what could be typed next."""

from collections.abc import Callable
from functools import partial

from carioca_client.presenter.play.own_hand import hand_sentence
from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import Offer, Tone
from carioca_client.presenter.seam.scene import Question, Remark, Scene
from carioca_client.terminal.language.command import (
    Command,
    Suggestion,
    offer_suggestion,
    usage,
    word_choices,
)
from carioca_client.terminal.language.commands import (
    next_steps,
    place_commands,
    scene_commands,
    why_not,
)
from carioca_client.terminal.language.completion import move_suggestion, suggest
from carioca_client.terminal.language.help import command_help_page, help_page, moves_under
from carioca_client.terminal.language.moves import read_move_action
from carioca_client.terminal.language.prompts import answer_suggestion
from carioca_client.terminal.language.reading import read_line
from carioca_client.words.narration import command_word
from carioca_client.words.typed_cards import MAX_TYPED
from carioca_client.words.vocabulary import (
    MOVES,
    command_names,
    meant,
    named,
    split_line,
    yes_or_no,
)
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.spelling import quoted

_ASKS_WHICH = ("ambiguous_card", "which_one")
_NOT_UNDERSTOOD = ("unknown_word", "unknown_words", "unknown_or_chat")


class Interpreter:
    def __init__(self, presenter: Presenter) -> None:
        self.presenter = presenter
        self.rings = True
        # Told of each action after the presenter, since some are the front end's to carry out.
        self.on_action: Callable[[actions.Action], None] = lambda action: None
        self._refusal: Remark | None = None  # the reply to the last line that was wrong
        self._right_lines: list[Suggestion] = []  # on offer for as long as that reply shows

    @property
    def words(self) -> Words:
        return self.presenter.words

    @property
    def choices(self) -> list[Suggestion]:
        """The lines that the reply offers: a hint's move, or those that would have been right."""
        scene = self.presenter.scene()
        reply, decision = scene.reply, scene.decision
        if reply and reply.tone is Tone.TIP and decision and decision.advice:
            options = self.presenter.options
            assert options
            advised = decision.advice.action
            assert isinstance(advised, actions.MakeMoves)
            return [move_suggestion(self.words, options, advised.moves[0])]
        return self._right_lines if reply and reply is self._refusal else []

    def commands(self) -> dict[str, Command]:
        """The commands on offer now, other than moves."""
        scene, known = self.presenter.scene(), command_names(self.words)
        own = {"help": Command(self._help, lambda text: word_choices(self.words, text, known))}
        if scene.hand:
            own["hand"] = Command(self._tell_hand)
        if scene.place in ("game", "game_over", "tutorial"):
            own["bell"] = Command(self._switch_bell)
        return scene_commands(self.presenter, own)

    def suggest(self, line: str, with_choices: bool = True) -> list[Suggestion]:
        words, scene = self.words, self.presenter.scene()
        options = self.presenter.options if scene.decision else None
        if not line.strip():
            if scene.question:
                return [answer_suggestion(words, choice) for choice in scene.question.choices]
            choices = self.choices if with_choices else []
            return choices or suggest(words, "", options, {}) + next_steps(words, scene)
        if scene.question and (choice := self._answer_to(scene.question, line[:MAX_TYPED])):
            return [answer_suggestion(words, choice)]
        answering = self._answer_to_status(scene, line[:MAX_TYPED])
        found = suggest(words, line, options, self.commands())
        return [offer_suggestion(words, answering), *found] if answering else found

    def enter(self, line: str) -> None:
        """Act on a typed line, once the server has answered the one before."""
        presenter = self.presenter
        urgent = presenter.scene().question or named(line.strip(), ["quit"])
        attempt = presenter.attempt if urgent else presenter.attempt_in_order
        attempt(partial(self._enter, line))

    def run(self, command: str) -> None:
        """A command by its name, with nothing after it, as a key gives it."""
        self.presenter.attempt(partial(self._run_named, command))

    def act(self, action: actions.Action) -> None:
        self.presenter.act(action)
        self.presenter.attempt(partial(self.on_action, action))

    def _enter(self, line: str) -> None:
        question = self.presenter.scene().question
        try:
            if question and (choice := self._answer_to(question, line)):
                self.act(choice.action)
                return
            self.presenter.act(actions.DismissReply())
            if line.strip() and (action := self._read(line)):
                self.act(action)
        except Refusal as refusal:
            self._refuse_line(line.strip(), refusal)

    def _answer_to(self, question: Question, line: str) -> Offer | None:
        typed = yes_or_no(self.words, line) or line.strip()
        for choice in question.choices:
            if typed == (choice.subject or choice.name) or (not typed and choice.primary):
                return choice
        return None

    def _answer_to_status(self, scene: Scene, line: str) -> Offer | None:
        """What a bare yes or no stands for, while the status asks something."""
        asked: list[Offer] = [offer for offer in scene.steps if offer.name == "vote"]
        if not asked and scene.decision and scene.decision.phase == "buy":
            asked = list(scene.decision.moves)
        answer = yes_or_no(self.words, line)
        if not (asked and answer):
            return None
        return asked[0] if answer == "yes" else asked[1]

    def _read(self, line: str) -> actions.Action | None:
        words, scene = self.words, self.presenter.scene()
        if answering := self._answer_to_status(scene, line):
            return answering.action
        if named(line.strip(), ("yes", "no")):
            raise Refusal("nothing_asked")
        commands, options = self.commands(), self.presenter.options
        word, _ = split_line(line)
        known = [*commands, *(MOVES if options else ())]
        if not named(word, known) and (elsewhere := named(word, command_names(words))):
            raise Refusal(why_not(scene, elsewhere), command=word)
        offered = [*(options.commands if options else ()), *commands]
        command, text, spanish = read_line(words, line, known, offered, options)
        if options and command in MOVES:
            return read_move_action(words, command, text, options, spanish)
        if text and commands[command].arguments is None:
            raise Refusal(
                "nothing_follows", command=command_word(words, command), text=quoted(text)
            )
        if not text and commands[command].needs_arguments:
            raise Refusal("more_needed", usage=usage(words, command))
        return commands[command].read(text)

    def _run_named(self, name: str) -> None:
        self.presenter.act(actions.DismissReply())
        if (command := self.commands().get(name)) is None:
            code = why_not(self.presenter.scene(), name)
            raise Refusal(code, command=command_word(self.words, name))
        if action := command.read(""):
            self.act(action)

    def _refuse_line(self, line: str, refusal: Refusal) -> None:
        """Say what is wrong, and offer the lines that would be right."""
        presenter, place = self.presenter, place_commands(self.presenter)
        right: list[Suggestion] = []
        if refusal.code in _NOT_UNDERSTOOD and place and (command := place.missing_command(line)):
            whole = f"{command_word(self.words, command)} {line}"
            refusal = Refusal("unknown_word", text=quoted(line), nearest=quoted(whole))
            right = [Suggestion(whole)]
        elif refusal.code in _ASKS_WHICH:
            right = self.suggest(line)
            if refusal.code == "which_one" and len(right) > 2 and self.words.front_end.has_keys:
                refusal = Refusal("which_below")  # listing them would leave the menu no room
        elif refusal.code == "more_needed":
            right = self.suggest(f"{line} ")
        presenter.dialogue.refuse(refusal, presenter.place.position().names)
        self._refusal, self._right_lines = presenter.dialogue.last_reply, right

    def _help(self, text: str) -> None:
        words, presenter = self.words, self.presenter
        if text:
            names = list(dict.fromkeys([*self.commands(), *command_names(words)]))  # on offer first
            page = command_help_page(words, meant(words, text, names))
        else:
            options = presenter.options
            moves = moves_under(options.view.public.rules) if options else []
            position = presenter.place.position()
            tips = [*presenter.tips] if position.rules else []
            if position.code:
                tips.append(words.say("rooms.code", code=position.code))
            page = help_page(words, [*moves, *self.commands()], tips)
        presenter.dialogue.open(lambda: page)

    def _tell_hand(self, text: str) -> None:
        hand = self.presenter.scene().hand
        assert hand
        self.presenter.dialogue.reply(hand_sentence(self.words, hand))

    def _switch_bell(self, text: str) -> None:
        self.rings = not self.rings
        self.presenter.dialogue.reply(
            self.words.say("talk.bell_on" if self.rings else "talk.bell_off")
        )
