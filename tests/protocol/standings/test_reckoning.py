from random import Random

from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.reckoning import Standings
from carioca_protocol.standings.table import table_of
from tests.support.results import fingerprint_of, result, stars_of


def lines(ranked):
    return [(it.rank, it.totals.name, it.totals.games, it.totals.wins) for it in ranked]


def test_games_wins_places_and_points_add_up():
    games = [
        result(1, Norte=1, Sur=2, Este=3),
        result(2, False, Norte=2, Sur=1),
        result(3, Norte=1, Este=2),
    ]
    norte = Standings(ClubLists(), games).ranked()[0].totals
    assert (norte.name, norte.games, norte.wins, norte.unconfirmed) == ("Norte", 3, 2, 1)
    assert (norte.average_place, norte.points_a_hand) == (1.33, 13.3)


def test_someone_with_fewer_than_five_games_is_listed_after_the_others():
    games = [result(n, Norte=1, Sur=2) for n in range(5)] + [result(9, Este=1, Norte=2)]
    ranked = Standings(ClubLists(), games).ranked()
    assert [(it.totals.name, it.provisional) for it in ranked] == [
        ("Norte", False),
        ("Sur", False),
        ("Este", True),
    ]
    assert ranked[2].rating.value > ranked[1].rating.value


def test_joint_winners_both_win_and_share_a_rank_above_the_third():
    ranked = Standings(ClubLists(), [result(1, Norte=1, Sur=1, Este=3, Oeste=4)]).ranked()
    assert lines(ranked)[:3] == [(1, "Norte", 1, 1), (1, "Sur", 1, 1), (3, "Este", 1, 0)]


def test_any_order_of_arrival_gives_the_same_standings():
    rng, names = Random(1), ["Norte", "Sur", "Este", "Oeste", "Centro"]
    games = [
        result(n, **dict(zip(rng.sample(names, 3), (1, 2, 3), strict=True))) for n in range(60)
    ]
    expected = Standings(ClubLists(), games).ranked()
    standings = Standings(ClubLists())
    for game in rng.sample(games, len(games)):
        standings.add(game)
        standings.ranked()
    assert standings.ranked() == expected


def test_bots_are_apart_and_beating_them_earns_no_rating():
    standings = Standings(
        ClubLists(), [result(1, Norte=1, easy=2), result(2, Sur=2, Este=3, easy=1)]
    )
    ratings = {it.totals.name: it.rating for it in standings.ranked()}
    assert list(ratings) == ["Sur", "Este", "Norte"]
    assert ratings["Norte"] is None
    assert [(it.name, it.games, it.wins) for it in standings.bots.values()] == [("easy", 2, 1)]


def test_one_name_with_two_keys_is_two_people_until_declared_one():
    games = [result(1, Norte=1, Sur=2), result(2, Norte=2, Sur_phone=1)]
    apart = Standings(ClubLists(), games)
    assert {(it.name, it.tag) for it in table_of(apart).people} == {
        ("Norte", ""),
        ("Sur", fingerprint_of("Sur")[:4]),
        ("Sur", fingerprint_of("Sur_phone")[:4]),
    }
    declared = dict.fromkeys(map(fingerprint_of, ["Sur", "Sur_phone"]), "Doña Sur")
    assert lines(Standings(ClubLists(declared), games).ranked()) == [
        (1, "Doña Sur", 2, 1),
        (1, "Norte", 2, 1),
    ]


def test_two_seats_in_one_game_count_once_as_the_worse():
    declared = dict.fromkeys(map(fingerprint_of, ["Sur", "Sur_phone"]), "Sur")
    ranked = Standings(ClubLists(declared), [result(1, Sur=1, Norte=2, Sur_phone=3)]).ranked()
    assert lines(ranked) == [(1, "Norte", 1, 0), (2, "Sur", 1, 0)]


def test_an_evenings_score_is_the_same_for_first_and_last_at_any_table():
    games = [result(1, Norte=1, Sur=2, Este=3, Oeste=4), result(2, Alto=1, Centro=2, Bajo=3)]
    scores = {it.totals.name: it.totals.stars for it in stars_of(ClubLists(), games).ranked()}
    assert scores == {
        "Alto": 12,
        "Norte": 12,
        "Sur": 8,
        "Centro": 6,
        "Este": 4,
        "Bajo": 0,
        "Oeste": 0,
    }
