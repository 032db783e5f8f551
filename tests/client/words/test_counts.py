"""The count that the coach and the review give for a move."""

from carioca_client.words.coaching import hint
from carioca_client.words.review_words import assessment_words
from carioca_engine.bots.expert.reading import Reading
from carioca_engine.cards import read_cards, write_cards
from carioca_engine.counting import Counting
from carioca_engine.moves import DRAW, TAKE
from carioca_engine.review.judging import judge
from tests.support.languages import ENGLISH, SPANISH
from tests.support.positions import card, discard, drawn, position

OTHER = "2S 4S 6S 8S 10S QS 3D 5D 7D 9D JD KD"
OPEN_RUN = "9S 9H 9D 5D 6D 7D 3D 2C QS KH JC AS 8H"


def counting_for(hand):
    view = hand.views[0]
    return Counting.of(view, Reading(view).unseen), view.cards


def why(hand, move, words=ENGLISH):
    return assessment_words(words, judge(hand.views[0], move), hand.public.rules).why


def test_only_cards_that_may_still_come_are_counted():
    hand = drawn(OPEN_RUN, OTHER, contract="TE", upcard="8D 8D 4D")
    counting, cards = counting_for(hand)
    count = counting.after_discarding(cards, card("2C"))
    assert (count.missing, write_cards(count.helping), count.copies) == (1, "4D", 1)


def test_a_card_taken_is_counted_after_the_discard_that_must_follow():
    counting, _ = counting_for(position("5S 5H 5D 8S 8H 9S 9H", OTHER))
    count = counting.after_taking(read_cards("5S 5H 5D 8S 8H 9S"), card("9H"))
    assert len(count.helping) == 4  # one of the two pairs has to be broken


def test_the_review_counts_the_cards_that_a_discard_gave_up():
    hand = drawn(OPEN_RUN, OTHER, contract="TE", upcard="KC")
    assert why(hand, discard("7D")) == (
        "Keeping 7♦ leaves 2 cards that complete the contract, instead of 1."
        " With 7♦: 4♦ and 8♦. Without it: 4♦."
    )
    assert why(hand, discard("7D"), SPANISH).startswith("Guardando 7♦ hay 2 cartas")


def test_the_review_sets_the_discard_on_offer_against_the_stock():
    hand = position("9S 9H 5D 6D 2C 3S QS KH JC AS 8H 4C", OTHER, contract="TE", upcard="9D")
    assert why(hand, DRAW).startswith("With 9♦ the contract is 2 cards short, not 3. From the")


def test_a_hint_shows_its_count():
    _, reason = hint(ENGLISH, drawn(OPEN_RUN, OTHER, contract="TE", upcard="KC").views[0])
    assert "Keeping 7♦ leaves 2 cards that complete the contract, instead of 1." in reason
    hand = position("9S 9H 5D 6D 7D 3S QS KH JC AS 8H 4C", OTHER, contract="TE", upcard="9D")
    assert hint(ENGLISH, hand.views[0]) == (
        TAKE,
        "With 9♦ the contract is 1 card short, not 2. From the stock, 9 of the 95 unseen cards"
        " would bring it nearer, counting twins but not jokers: 4♦, 8♦ and every 9.",
    )
