"""A review names its player's cards, so one player's view of the page shows only their own."""

from tests.support.replay_pages import sloppy_game


def test_choosing_one_players_view_hides_the_other_players_review(replay):
    replay.open(sloppy_game(), review=True)
    assert replay.each("#review > details", "it.hidden") == [False, False]
    replay.value("(eyes.selectedIndex = 2, eyes.onchange())")
    assert replay.each("#review > details", "it.hidden") == [True, False]
    assert replay.each("#others-hidden", "it.hidden") == [False]
