"""A table's own options, as people read and type them."""

import msgspec

from carioca_client.words.vocabulary import meant, named
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import Rules
from carioca_protocol.wire.terms import TableOptions

# Each option with the seconds to offer, or none for a yes or a no.
OPTIONS: dict[str, tuple[int, ...]] = {
    "turn_clock": (0, 30, 60, 120),
    "buy_window": (6, 12, 20, 30),
    "grace": (0, 30, 60, 300),
    "hints": (),
    "aids": (),
    "look_back": (),
    "private": (),
    "kept": (),
}


def clock_note(words: Words, timed: bool) -> str:
    return words.say("news.timed" if timed else "rooms.seat_untimed")


def hints_note(words: Words, allowed: bool) -> str:
    return words.say("rooms.hints_on" if allowed else "rooms.hints_off")


def options_sentence(words: Words, options: TableOptions, rules: Rules) -> str:
    parts = [
        words.say(
            "rooms.clock" if options.turn_clock else "rooms.no_clock", time=options.turn_clock
        ),
        hints_note(words, options.hints),
    ]
    if not options.aids:
        parts.append(words.say("rooms.no_aids"))
    if not options.look_back:
        parts.append(words.say("rooms.no_look_back"))
    if options.kept:
        parts.append(words.say("rooms.kept"))
    if rules.has_buying:
        parts.append(words.say("rooms.buy_window", time=options.buy_window))
    return " · ".join([*parts, words.say("rooms.grace", time=options.grace)])


def with_typed_option(
    words: Words, options: TableOptions, key: str, value: str
) -> TableOptions | None:
    """The options with one changed, or None if the key is not an option's."""
    if (option := named(key, OPTIONS)) is None:
        return None
    setting: object = value.removesuffix("s").strip()
    if not OPTIONS[option]:
        setting = meant(words, value, ("yes", "no")) == "yes"
    elif named(value, ["no"]):
        setting = 0
    try:
        fields = msgspec.structs.asdict(options) | {option: setting}
        return msgspec.convert(fields, TableOptions, strict=False)
    except msgspec.ValidationError:
        raise Refusal(f"bad_{option}") from None
