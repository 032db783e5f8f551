"""Opening an evening, and the choices in it that deserve a second thought."""

from functools import partial

from msgspec import structs

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.offers import offer
from carioca_client.presenter.pages.rulesets import rules_blank
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.seam import club_actions
from carioca_client.presenter.seam.pages import Blank, Offer
from carioca_client.session.session import Session
from carioca_client.words.narration import listed
from carioca_client.words.vocabulary import one_of
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.presets import DEFAULT_PRESET
from carioca_engine.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS
from carioca_protocol.wire import club_requests, requests
from carioca_protocol.wire.club_messages import EveningInfo
from carioca_protocol.wire.club_requests import MAX_ROUNDS, MOST_REAL_TABLES
from carioca_protocol.wire.names import MAX_TABLE_NAME, clean_name, likeness
from carioca_protocol.wire.terms import TableOptions

_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
_ROUNDS = range(1, MAX_ROUNDS + 1)


def preparing_offer(words: Words, shelf: RulesShelf) -> Offer:
    blanks = _name_blank(words, words.say("club.prepared_name")), rules_blank(words, shelf)
    return offer(words, "prepare", club_actions.PrepareTable(), blanks=blanks)


def prepare_table(
    words: Words, session: Session, shelf: RulesShelf, plan: club_actions.PrepareTable
) -> None:
    rules = shelf.find(words, plan.rules or DEFAULT_PRESET)
    name = clean_name(plan.name.strip() or words.say("club.prepared_name"), MAX_TABLE_NAME)
    session.send(requests.Create(name, rules, TableOptions(kept=True)))


def planning_offer(words: Words, shelf: RulesShelf, at_a_table: bool) -> Offer:
    """At a table, it takes that table's options, and its rules unless others are chosen."""

    def numbers(name: str, usual: int, choices: range) -> Blank:
        labelled = tuple((str(number), str(number)) for number in choices)
        return Blank(name, words.say(f"club.{name}_blank"), str(usual), labelled)

    name = _name_blank(words, words.say("club.usual_name"))
    blanks = [name, numbers("size", 4, _SIZES), numbers("rounds", 3, _ROUNDS)]
    rules = rules_blank(words, shelf)
    if at_a_table:
        choices = (("", words.say("club.these_rules")), *rules.choices)
        rules = structs.replace(rules, value="", choices=choices)
    return offer(words, "organise", club_actions.PlanEvening(), blanks=[*blanks, rules])


def open_evening(
    words: Words, session: Session, shelf: RulesShelf, plan: club_actions.PlanEvening
) -> None:
    table = session.table
    own_rules = table.rules if table and not plan.rules else None
    size, rounds = _number(plan.size, _SIZES), _number(plan.rounds, _ROUNDS)
    if size is None or rounds is None:
        raise Refusal("bad_evening", least=MIN_PLAYERS, most=MAX_PLAYERS, rounds=MAX_ROUNDS)
    session.send(
        club_requests.OpenEvening(
            name=clean_name(plan.name, MAX_TABLE_NAME),
            rules=own_rules or shelf.find(words, plan.rules or DEFAULT_PRESET),
            size=size,
            rounds=rounds,
            options=table.options if table else TableOptions(),
        )
    )


def start_round(dialogue: Dialogue, session: Session, evening: EveningInfo, number: int) -> None:
    """It asks first only if someone who signed up would be left out."""
    words = dialogue.words
    draw = partial(session.send, club_requests.DrawRound(evening.id, number))
    warnings = [
        words.say(f"club.left_out_{why}", count=len(names), names=listed(words, names))
        for why in ("playing", "offline")
        if (names := [member.name for member in evening.members if member.attendance == why])
    ]
    if warnings:
        dialogue.confirm(" ".join([*warnings, words.say("club.confirm_round")]), draw)
    else:
        draw()


def sign_up(dialogue: Dialogue, session: Session, evening: EveningInfo) -> None:
    """Taking the place of someone enrolled under the player's name is asked about first."""
    signing_up = partial(session.send, club_requests.SignUp(evening.id))
    enrolled = (it for it in evening.members if not it.has_device and it.attendance != "withdrawn")
    namesake = next((it for it in enrolled if likeness(it.name) == likeness(session.name)), None)
    if namesake and evening.me is None:
        dialogue.confirm(dialogue.words.say("club.is_that_you", name=namesake.name), signing_up)
    else:
        signing_up()


def withdraw(dialogue: Dialogue, session: Session, evening: EveningInfo, typed: str | None) -> None:
    """The player, or someone else whose name is `typed`."""
    words, name = dialogue.words, ""
    if typed is not None:
        names = [it.name for it in evening.members if it.attendance != "withdrawn"]
        name = one_of(words, typed, names)
    question = words.say("club.confirm_strike" if name else "club.confirm_drop_out", name=name)
    dialogue.confirm(question, partial(session.send, club_requests.Withdraw(evening.id, name)))


def choose_real_tables(session: Session, evening: EveningInfo, typed: str) -> None:
    if (count := _number(typed, range(MOST_REAL_TABLES + 1))) is None:
        raise Refusal("bad_real_tables")
    session.send(club_requests.SetRealTables(evening.id, count))


def _name_blank(words: Words, usual: str) -> Blank:
    return Blank("name", words.say("offers.name_blank"), usual, longest=MAX_TABLE_NAME)


def _number(text: str, allowed: range) -> int | None:
    return next((number for number in allowed if str(number) == text.strip()), None)
