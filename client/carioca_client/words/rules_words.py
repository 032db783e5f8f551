"""Rules in plain words: what everyone at a table reads before the deal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from carioca_client.words.by_hand import by_hand, hands_where
from carioca_client.words.joker_words import (
    limit_sentences,
    swap_sentences,
    wild_sentences,
)
from carioca_client.words.wording import Words
from carioca_engine.cards import JOKER, RANKS, rank_of
from carioca_engine.contracts import Contract, read_contract
from carioca_engine.melds import FULL_RUN, RUN_KINDS, Kind, Shape
from carioca_engine.rules.examples import EXAMPLES
from carioca_engine.rules.presets import PRESETS
from carioca_engine.rules.ruleset import Rules

_BANS = tuple(key for key in Rules.__struct_fields__ if key.startswith("ban_"))


def shape_words(words: Words, shape: Shape, count: int = 1) -> str:
    """The name of a meld, such as "trío" or "escala de 7", in the plural for a `count`."""
    name = f"{shape.kind}_{shape.size}"
    known = name if name in words.area("rules") else f"{shape.kind}_of"
    return words.say(f"rules.{known}", count=count, size=shape.size)


def contract_words(words: Words, contract: str | Contract) -> str:
    """Such as "1 trío + 1 escala", or "escala real" for a meld that has a name of its own."""
    shapes = (read_contract(contract) if isinstance(contract, str) else contract).shapes
    if len(shapes) == 1 and (shapes[0].size == FULL_RUN or shapes[0].kind is Kind.MIXED_RUN):
        return shape_words(words, shapes[0])
    counted = Counter(shapes).items()
    return " + ".join(f"{count} {shape_words(words, shape, count)}" for shape, count in counted)


def about_ruleset(words: Words, name: str, last_played: str = "") -> str:
    """A line about rules that can be chosen by name."""
    if name in (*PRESETS, *EXAMPLES):
        return words.say(f"rulesets.{name}")
    return words.say("rulesets.last_played" if name == last_played else "rulesets.saved")


def rules_in_words(
    words: Words, rules: Rules, players: int | None = None, names: Sequence[str] = ()
) -> list[str]:
    """One short paragraph for each topic. Settings that can never apply are left out.

    `names` are the players in seat order, to say whose each starting score is.
    """
    paragraphs = _paragraphs(words, rules, players, names)
    return [line for _, sentences in paragraphs if (line := " ".join(sentences))]


def rule_topics(
    words: Words, rules: Rules, players: int | None = None, names: Sequence[str] = ()
) -> dict[str, list[str]]:
    """The sentences of `rules_in_words` by topic. A topic with none is left out."""
    topics: dict[str, list[str]] = {}
    for topic, sentences in _paragraphs(words, rules, players, names):
        for sentence in sentences:
            topics.setdefault(topic, []).append(sentence)
    return topics


def _paragraphs(
    words: Words, rules: Rules, players: int | None, names: Sequence[str]
) -> list[tuple[str, Iterator[str]]]:
    return [
        ("hands", _hands(words, rules)),
        ("deal", _deal(words, rules, players)),
        ("melds", meld_meanings(words, rules, rules.shapes)),
        ("jokers", wild_sentences(words, rules)),
        ("jokers", limit_sentences(words, rules)),
        ("jokers", swap_sentences(words, rules)),
        ("laying", _laying(words, rules)),
        ("buying", _buying(words, rules, players)),
        ("bans", _bans(words, rules)),
        ("scoring", _scoring(words, rules)),
        ("scoring", _starting_scores(words, rules, names)),
        ("blocking", _blocking(words, rules)),
    ]


def hands_sentence(words: Words, rules: Rules) -> str:
    listed = ", ".join(contract_words(words, each) for each in rules.hands)
    how = "drawn" if rules.draw_hands else rules.order
    return words.say(f"rules.hands_{how}", count=rules.hand_count, hands=listed)


def _hands(words: Words, rules: Rules) -> Iterator[str]:
    yield hands_sentence(words, rules)
    if rules.order == "free":
        yield words.say("rules.free_order")


def _deal(words: Words, rules: Rules, players: int | None) -> Iterator[str]:
    hands = range(rules.hand_count)
    if isinstance(rules.deal, tuple):
        yield words.say("rules.deal_by_hand", deals=by_hand(words, rules.deal, hands))
    else:
        yield words.say("rules.deal", deal=rules.deal)
    jokers = words.say("rules.jokers_a_deck", count=rules.jokers_per_deck)
    if isinstance(rules.decks, tuple):
        auto = words.say("rules.by_players")
        decks = by_hand(words, rules.decks, hands, lambda it: auto if it == "auto" else str(it))
        yield words.say("rules.decks_by_hand", decks=decks, jokers=jokers)
    elif players is None and rules.decks == "auto":
        yield words.say("rules.decks_auto", jokers=jokers)
    else:
        yield words.say("rules.decks", count=rules.decks_for(players or 0, 0), jokers=jokers)


def meld_meanings(words: Words, rules: Rules, shapes: Iterable[Shape]) -> Iterator[str]:
    """What these melds are, and what the rules ask of them."""
    shapes = set(shapes)
    for shape in sorted(shapes, key=lambda shape: (shape.size, shape.kind)):
        if (meaning := f"{shape.kind}_{shape.size}_is") in words.area("rules"):
            yield words.say(f"rules.{meaning}")
    if any(shape.kind in RUN_KINDS for shape in shapes):
        yield words.say(f"rules.ace_{rules.ace}")
    if rules.distinct_suits and any(shape.kind is Kind.SET for shape in shapes):
        yield words.say("rules.distinct_suits")
    if rules.run_gap and any(shape.kind is Kind.RUN for shape in shapes):
        yield words.say("rules.run_gap", count=rules.run_gap)


def _switched(words: Words, switch: bool | tuple[bool, ...], rule: str) -> Iterator[str]:
    """The sentence of a rule that holds in every hand, in some, or in none."""
    if switch is True or (switch and all(switch)):
        yield words.say(f"rules.{rule}")
    elif switch and any(switch):
        yield words.say(f"rules.{rule}_in", hands=hands_where(words, switch))


def _laying(words: Words, rules: Rules) -> Iterator[str]:
    at_once = "all_but_one" if rules.out_by_discarding else "all_at_once"
    if rules.all_at_once is not True:
        yield words.say("rules.longer_melds" if rules.longer_melds else "rules.exact_melds")
        yield words.say("rules.lay_off_at_once" if rules.lay_off_at_once else "rules.lay_off_later")
        if rules.new_melds:
            yield words.say("rules.new_melds")
        going_out = "out_by_discarding" if rules.out_by_discarding else "out_either_way"
        yield words.say(f"rules.{going_out}")
    yield from _switched(words, rules.all_at_once, at_once)


def _buying(words: Words, rules: Rules, players: int | None) -> Iterator[str]:
    if not rules.has_buying:
        return
    hands = range(rules.hand_count)
    penalty = by_hand(
        words, rules.penalty_cards, hands, lambda n: words.say("rules.penalty", count=n)
    )
    yield words.say("rules.buying", penalty=penalty)
    if isinstance(rules.buys, tuple):
        unlimited = words.say("rules.unlimited")
        buys = by_hand(words, rules.buys, hands, lambda it: unlimited if it == "any" else str(it))
        yield words.say("rules.buys_by_hand", buys=buys)
    elif rules.buys != "any":
        yield words.say("rules.buys", count=rules.buys)
    if rules.buys_per_game != "any":
        yield words.say("rules.buys_per_game", count=rules.buys_per_game)
    if rules.own_turn_buying:
        yield words.say("rules.own_turn_buying")
    elif players == 2:
        yield words.say("rules.buying_for_two")


def _bans(words: Words, rules: Rules) -> Iterator[str]:
    for ban in _BANS:
        yield from _switched(words, getattr(rules, ban), ban)


def _scoring(words: Words, rules: Rules) -> Iterator[str]:
    if rules.scoring == "wins":
        yield words.say("rules.wins")
        return
    ace, *numbers, joker = rules.values
    values = [*value_words(words, numbers), words.say("rules.ace_value", value=ace)]
    if rules.jokers_per_deck:
        values.append(words.say("rules.joker_value", value=joker))
    if rules.wild and rules.wild_cost != "rank":
        values.append(words.say("rules.wild_value", value=rules.wild_cost))
    yield words.say("rules.points", values=", ".join(values))
    if rules.wild and rules.wild_cost == "rank":
        yield words.say("rules.wild_costs_its_rank", costs=_wild_costs(words, rules))
    if rules.has_bonus:
        how = "bonus" if rules.lay_off_at_once else "bonus_for_lay_down"
        if isinstance(rules.bonus, int):
            yield words.say(f"rules.{how}", bonus=-rules.bonus)
        else:
            bonuses = by_hand(words, rules.bonus, range(rules.hand_count), lambda it: str(-it))
            yield words.say(f"rules.{how}_by_hand", bonuses=bonuses)


def _wild_costs(words: Words, rules: Rules) -> str:
    """Such as "2: 2 points, J: 10 points"."""
    costs = {RANKS[rank_of(it)]: rules.value_of(it) for it in sorted(rules.wild_cards - {JOKER})}
    return ", ".join(words.say("rules.rank_costs", rank=it, count=costs[it]) for it in costs)


def _starting_scores(words: Words, rules: Rules, names: Sequence[str]) -> Iterator[str]:
    if not rules.starting_scores:
        return
    seats = range(len(names), len(rules.starting_scores))
    players = [*names, *(words.say("rules.seat", number=seat + 1) for seat in seats)]
    scores = (f"{name}: {rules.starting_score(seat)}" for seat, name in enumerate(players))
    yield words.say(f"rules.starting_{rules.scoring}", scores="; ".join(scores))


def value_words(words: Words, two_to_king: Sequence[int]) -> Iterator[str]:
    """Such as "2-7: 5" and "8-K: 10"."""
    cards = list(zip(RANKS[1:], two_to_king, strict=True))
    if all(card == str(value) for card, value in cards[:9]):
        yield words.say("rules.face_values")
        del cards[:9]
    for value, alike in groupby(cards, key=lambda each: each[1]):
        first, *rest = (card for card, _ in alike)
        yield f"{first}-{rest[-1]}: {value}" if rest else f"{first}: {value}"


def _blocking(words: Words, rules: Rules) -> Iterator[str]:
    reshuffles = words.say("rules.reshuffles", count=rules.max_reshuffles)
    yield words.say("rules.blocking", reshuffles=reshuffles, turns=rules.max_turns)
    yield words.say(f"rules.blocked_{rules.scoring}")
