"""The ways in which a result was once given to the wrong person, or counted when it should not."""

from msgspec import structs

from carioca_protocol.log import records
from carioca_protocol.log.records import Seat
from carioca_protocol.standings.copies import audited_result
from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.reckoning import Standings
from tests.support.log_writer import LogWriter
from tests.support.results import fingerprint_of, stars_of
from tests.support.signed_games import person, rules_with

NOBODY_DECLARED = ClubLists()


def after_one_hand():
    """The game, and the seats of its leader and its loser."""
    game = LogWriter(2).hand()
    (leader,) = game.referee.sheet.winners()
    return game, leader, 1 - leader


def test_a_seat_voted_away_and_then_retired_does_not_put_its_owner_last():
    game, leader, loser = after_one_hand()
    game.decide(records.SeatVoted((loser,), leader, person("Este")))
    game.decide(records.Retired(leader, "medium")).decide(records.GameVoted((loser,)))
    result = audited_result(game.countersign().seal())
    share = result.shares[leader]
    assert (share.place, share.retired, share.successors) == (1, False, ("Este",))
    assert NOBODY_DECLARED.why_not_counted(result) == "seat_passed"


def test_retiring_while_last_keeps_the_loss_whoever_takes_the_seat():
    game, leader, loser = after_one_hand()
    game.decide(records.Retired(loser, "medium"))
    game.decide(records.SeatVoted((leader,), loser, person("Este")))
    result = audited_result(game.hand().seal())
    assert (result.shares[loser].place, result.shares[loser].hands) == (2, 1)
    assert NOBODY_DECLARED.why_not_counted(result) is None
    assert {it.name for it in Standings(NOBODY_DECLARED, [result]).people.values()} == {
        "Norte",
        "Sur",
    }


def test_retiring_while_ahead_wins_nothing_if_the_game_is_then_ended():
    game, leader, loser = after_one_hand()
    game.decide(records.Retired(leader, "medium")).decide(records.GameVoted((loser,)))
    assert [it.seat for it in audited_result(game.countersign().seal()).winners] == [loser]


def test_a_seat_passed_to_its_owners_new_phone_keeps_all_their_hands():
    game = LogWriter(2).hand().decide(records.SeatVoted((0,), 1, person("Este")))
    result = audited_result(game.hand().seal())
    lists = ClubLists(dict.fromkeys(map(fingerprint_of, ("Sur", "Este")), "Sur"))
    sur = Standings(lists, [result]).people["Sur"]
    assert (lists.why_not_counted(result), sur.hands, sur.points) == (None, 2, result.totals[1])


def test_someone_who_retires_from_their_second_device_comes_last():
    game, leader, loser = after_one_hand()
    game.decide(records.SeatVoted((loser,), leader, person("Este")))
    game.decide(records.Retired(leader, "medium"))
    first_hand = game.referee.sheet.totals[leader]
    result = audited_result(game.decide(records.GameVoted((loser,))).countersign().seal())
    ahead, behind = result.shares[leader].name, result.shares[loser].name
    lists = ClubLists(dict.fromkeys(map(fingerprint_of, (ahead, "Este")), ahead))
    assert NOBODY_DECLARED.settled(result) == result
    assert [it.name for it in lists.settled(result).winners] == [behind]
    own = Standings(lists, [result]).people[ahead]
    assert (own.wins, own.places, own.retired, own.hands, own.points) == (0, 2, 1, 1, first_hand)
    stars = {it.totals.name: it.totals.stars for it in stars_of(lists, [result]).ranked()}
    assert stars == {behind: 12, ahead: 0}


def test_a_seat_given_before_the_first_deal_belongs_to_whoever_was_dealt_it():
    game = LogWriter(2, [person("Norte"), Seat("Bot 1", None, "easy")])
    game.decide(records.SeatVoted((0,), 1, person("Este")))
    result = audited_result(game.hand().hand().seal())
    assert (result.shares[1].name, result.shares[1].successors) == ("Este", ())


def test_games_that_were_not_played_out_between_two_people_do_not_count():
    voted = LogWriter(2)
    for _ in range(2):
        voted.commit().deal().decide(records.HandVoted((0, 1))).countersign()
    against_a_bot = LogWriter(2, [person("Norte"), Seat("Bot 1", None, "random")]).hand().hand()
    rules = structs.replace(rules_with(hands=["TT"], deal=7), starting_scores=(0, 50))
    games = voted, against_a_bot, LogWriter(2, rules=rules).hand()
    assert [NOBODY_DECLARED.why_not_counted(audited_result(it.seal())) for it in games] == [
        "too_short",
        "alone",
        "scores_carried",
    ]


def test_a_game_against_ones_own_second_name_does_not_count():
    lists = ClubLists(dict.fromkeys(map(fingerprint_of, ("Norte", "Sur")), "Norte"))
    assert lists.why_not_counted(audited_result(LogWriter(2).hand().hand().seal())) == "alone"
