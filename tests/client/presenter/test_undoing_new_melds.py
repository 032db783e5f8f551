"""A further meld is held, as a lay-down is."""

from carioca_client.presenter.places.held_moves import HeldMoves, WithHeldMoves
from carioca_engine.moves import NewMeld
from tests.support.positions import drawn
from tests.support.screens import LocalTable


def test_a_new_meld_is_taken_back_whole_and_can_be_made_again():
    mine = ["KS KH KD / QS QH QD"]
    table = LocalTable(drawn("5H 5S 5D 2D 3H", "2S 3S 4D", table=mine, new_melds=True))
    held = HeldMoves(table.presenter.commentary)
    shown = WithHeldMoves(table, held)

    def cards_and_melds():
        view = shown.position().view
        return len(view.cards), len(view.public.melds)

    (meld,) = (it for it in table.position().view.legal_moves() if isinstance(it, NewMeld))
    shown.play([meld])
    assert cards_and_melds() == (2, 3)
    held.undo()
    assert (cards_and_melds(), table.played) == ((5, 2), [])
    shown.play([meld])
    held.send(table)
    assert (cards_and_melds(), table.played) == ((2, 3), [meld])
