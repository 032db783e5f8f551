from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from carioca_server.club import draw
from carioca_server.club.draw import RealCards, plan_rounds, real_cards_for, table_sizes


@pytest.mark.parametrize(
    ("people", "size", "sizes"),
    [(14, 4, [4, 4, 3, 3]), (9, 4, [3, 3, 3]), (5, 4, [3, 2]), (3, 8, [3]), (5, 2, [3, 2])],
)
def test_tables_are_as_even_as_can_be(people, size, sizes):
    assert table_sizes(people, size) == sizes


def test_everyone_has_company_and_only_an_odd_one_out_makes_a_table_too_large():
    for people in range(2, 70):
        for size in range(2, 9):
            sizes = table_sizes(people, size)
            assert sum(sizes) == people
            assert 2 <= min(sizes) >= max(sizes) - 1
            assert max(sizes) <= size or (size == 2 and sizes.count(3) == 1)


def repeated_meetings(people, size, rounds, seed):
    keys, earlier, rng = [bytes([n]) for n in range(people)], [], Random(seed)
    while len(earlier) < rounds:
        earlier += plan_rounds(keys, size, earlier, rounds - len(earlier), rng)
    assert all(sorted(key for table in tables for key in table) == keys for tables in earlier)
    tables = (table for tables in earlier for table in tables)
    meetings = Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))
    return meetings.total() - len(meetings)


@pytest.mark.parametrize(
    ("people", "size", "rounds"), [(14, 4, 3), (9, 3, 4), (30, 4, 4), (16, 4, 4), (72, 4, 12)]
)
def test_nobody_meets_twice_where_that_can_be_avoided(people, size, rounds):
    assert [repeated_meetings(people, size, rounds, seed) for seed in range(5)] == [0] * 5


def test_where_it_cannot_the_repeats_are_the_fewest_possible():
    # Four people from three earlier tables always include a pair who have met.
    assert repeated_meetings(12, 4, 2, seed=1) == 3


def test_earlier_tables_may_name_people_who_have_left():
    (tables,) = plan_rounds([b"a", b"b", b"c", b"d"], 2, [[[b"a", b"b", b"gone"]]], 1, Random(1))
    assert {b"a", b"b"} not in map(set, tables)


def test_people_with_no_device_sit_only_where_there_are_real_cards():
    keys = [bytes([n]) for n in range(16)]
    for seed in range(5):
        plan = plan_rounds(keys, 4, [], 3, Random(seed), RealCards(2, keys[:5]))
        assert len(plan) == 3
        assert all(set(keys[:5]) <= {*first, *second} for first, second, *_ in plan)


@pytest.mark.parametrize("size", [2, 4])
def test_bots_never_sit_where_there_are_real_cards(size, monkeypatch):
    monkeypatch.setattr(draw, "SWAPS_WEIGHED", 200)
    for people, bots, no_device, wanted in product((2, 3, 6), (2, 3, 7), (0, 1, 2), (0, 1, 9)):
        keys = [bytes([n]) for n in range(people + bots)]
        real = real_cards_for(len(keys), size, wanted, keys[:no_device], keys[people:])
        assert bool(real.tables) == bool(no_device or wanted)
        for tables in plan_rounds(keys, size, [], 3, Random(1), real):
            with_real_cards = {key for table in tables[: real.tables] for key in table}
            assert set(keys[:no_device]) <= with_real_cards <= set(keys[:people])
            assert sorted(key for table in tables for key in table) == keys
            assert min(map(len, tables)) >= 2
