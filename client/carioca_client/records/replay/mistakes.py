"""The review's worst mistakes, each made ready to be tried again with every choice judged."""

from typing import NamedTuple

from carioca_client.records.replay.story import Story
from carioca_client.records.replay.told_move import Eyes
from carioca_client.records.review.game_review import GameReview, Mistake, PlayerReview
from carioca_client.words.review_words import assessment_words, move_words
from carioca_engine.cards import Card
from carioca_engine.moves import Discard
from carioca_engine.review.assessment import Assessment
from carioca_engine.review.judging import judge_choices


class Choice(NamedTuple):
    label: str
    discard: Card | None  # a discard is chosen by its card
    good: bool
    verdict: str


class Retry(NamedTuple):
    hand: int  # from 0
    place: int  # the moves made before it
    seat: int
    question: str
    choices: list[Choice]
    answer: str


class StoryReview:
    """A seat is reviewed when it is first asked for."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._by_seat: dict[int, GameReview] = {}

    def start(self, eyes: Eyes, cores: int) -> None:
        """Set other cores to work on what `players` will be asked for."""
        self._start(self._seats_for(eyes), cores)

    def players(self, eyes: Eyes) -> list[PlayerReview]:
        """Whoever held that seat. With all cards open, the people, or the bots if they are all."""
        seats = self._seats_for(eyes)
        self._start(seats, cores=1)
        reviews = [it for seat in seats for it in self._by_seat[seat].players if it.seat == seat]
        people = [review for review in reviews if not review.is_bot]
        return reviews if eyes is not None else people or reviews

    def players_for_page(self, eyes: Eyes, reader: int | None) -> list[PlayerReview]:
        """A review names its player's cards, so a page for one seat's eyes has no other seat's."""
        return self.players_led_by(reader) if eyes is None else self.players(eyes)

    def players_led_by(self, seat: int | None) -> list[PlayerReview]:
        """Whoever held that seat, bot or not, and then the other people."""
        others = [player for player in self.players(None) if player.seat != seat]
        return others if seat is None else self.players(seat) + others

    def retry(self, mistake: Mistake) -> Retry:
        words, assessment = self._story.words, mistake.assessment
        chapter, place = self._story.chapters[mistake.hand - 1], mistake.move - 1
        playback = chapter.playback_at(place)
        assert playback.cards
        judged = judge_choices(playback.cards.views[mistake.seat])
        choices = [self._choice(each) for each in judged]
        # They come best first, which would give the answer away.
        discards = {choice.discard: choice for choice in choices}
        others = sorted(choice for choice in choices if choice.discard is None)
        in_hand = dict.fromkeys(playback.sorted_hand(mistake.seat))
        worded = assessment_words(words, assessment, self._story.sheet.rules)
        played = move_words(words, assessment.played, assessment.situation)
        return Retry(
            hand=mistake.hand - 1,
            place=place,
            seat=mistake.seat,
            question=words.say("replay.question", name=mistake.name, move=played),
            choices=others + [discards[card] for card in in_hand if card in discards],
            answer=f"{worded.better} {worded.why}",
        )

    def _seats_for(self, eyes: Eyes) -> list[int]:
        if eyes is not None:
            return [eyes]
        holders = self._story.audit.players
        people = [it for it in holders if it.holder.key and it.hands]
        return sorted({player.seat for player in people or holders})

    def _start(self, seats: list[int], cores: int) -> None:
        if new := [seat for seat in seats if seat not in self._by_seat]:
            self._by_seat |= dict.fromkeys(new, GameReview(self._story.audit, new, cores))

    def _choice(self, assessment: Assessment) -> Choice:
        words, move = self._story.words, assessment.played
        # A choice's reason is never shown if it is a fault, so nothing is counted for it.
        uncounted = assessment._replace(counting=None)
        worded = assessment_words(words, uncounted, self._story.sheet.rules)
        label = move_words(words, move, assessment.situation)
        if assessment.fault is None:
            verdict = words.say("replay.good_choice", why=worded.why)
        else:
            # The reason often names the better card, so it waits until the answer is asked for.
            verdict = words.say("replay.poor_choice", label=worded.label, cost=worded.cost)
        return Choice(
            label=label[0].upper() + label[1:],
            discard=move.card if isinstance(move, Discard) else None,
            good=assessment.fault is None,
            verdict=verdict,
        )


def worst_mistakes(players: list[PlayerReview]) -> list[Mistake]:
    """In the order of play."""
    mistakes = (mistake for player in players for mistake in player.worst)
    return sorted(mistakes, key=lambda mistake: (mistake.hand, mistake.move))
