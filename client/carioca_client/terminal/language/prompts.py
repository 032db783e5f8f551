"""A scene's status and question, as they are put to someone who types."""

from math import ceil

from carioca_client.presenter.seam.pages import Offer
from carioca_client.presenter.seam.scene import Question, Scene
from carioca_client.terminal.language.command import Suggestion
from carioca_client.words.narration import command_word
from carioca_client.words.wording import Words, melds_text


def status_text(words: Words, scene: Scene) -> str:
    if scene.countdown is None:
        return scene.status.text
    return words.say("status.timed", status=scene.status.text, seconds=ceil(scene.countdown.left))


def question_text(words: Words, question: Question) -> str:
    has_numbered_choices = any(choice.subject for choice in question.choices)
    return (
        question.text if has_numbered_choices else f"{question.text} {words.say('talk.yes_or_no')}"
    )


def answer_suggestion(words: Words, choice: Offer) -> Suggestion:
    if not choice.subject:
        return Suggestion(command_word(words, choice.name), "", choice.action)
    result = melds_text(choice.cards)
    return Suggestion(choice.subject, f"{choice.label}: {result}", choice.action)
