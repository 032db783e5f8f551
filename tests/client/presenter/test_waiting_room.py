"""The waiting room on a phone: its rules, what it asks before losing them, and the lesson."""

import re

import pytest

from carioca_client.presenter.pages.rules import change_of_rules, rules_page
from carioca_client.presenter.pages.rulesets import ruleset_title
from carioca_client.presenter.rules_shelf import BuiltInRules
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import RoundTable, Topic
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words
from carioca_engine.rules.house_rules import with_settings
from carioca_engine.rules.presets import preset
from tests.support.scenes import SceneUser


@pytest.fixture
def waiting(memory):
    async def waiting(*names, rules=""):
        host, *guests = [await SceneUser(memory, name).arrive() for name in names]
        await host.do(actions.CreateTable("mesa", rules))
        for guest in guests:
            await guest.do(actions.JoinTable("mesa"))
        return host, *guests

    return waiting


def blocks(user, kind):
    return [block for block in user.scene.room.blocks if isinstance(block, kind)]


async def test_whoever_is_in_charge_is_asked_before_leaving(autojump_clock, waiting):
    norte, sur = await waiting("Norte", "Sur")
    await norte.do(actions.ChangeSetting("values.JK", "50"))
    await norte.tap("leave")
    assert "someone else is left in charge" in norte.scene.question.text
    await norte.tap("no")
    await sur.tap("leave")
    assert sur.scene.place == "lobby"
    await norte.tap("leave")
    assert "changes to the rules are lost" in norte.scene.question.text
    await norte.tap("yes")
    assert norte.scene.place == "lobby"


async def test_a_variant_replaces_changed_rules_only_after_a_question(autojump_clock, waiting):
    (norte,) = await waiting("Norte")
    await norte.do(actions.ChooseRules("corta"))
    await norte.do(actions.ChangeSetting("deal", "13"))
    await norte.do(actions.ChooseRules("larga"))
    assert norte.session.table.rules.name == "corta*"
    await norte.tap("yes")
    assert norte.session.table.rules == preset("larga")


async def test_the_rules_open_with_what_the_house_changed(autojump_clock, waiting):
    norte, sur = await waiting("Norte", "Sur")
    assert blocks(sur, Topic)[0].title == "The 9 hands"
    await norte.do(actions.ChangeSetting("values.JK", "50"))
    changes, hands, *_ = blocks(sur, Topic)
    assert changes.title == "What this house changes"
    assert [item.detail for item in changes.blocks[0].items] == ["50"]
    assert [list(map(len, row.groups)) for row in hands.blocks[0].rows[:2]] == [[3, 3], [3, 4]]
    (table,) = blocks(sur, RoundTable)
    assert ([seat.title for seat in table.seats], table.me) == (["Norte", "Sur", "free"], 1)


def test_a_change_of_rules_is_told_as_its_question_or_as_the_variants_title():
    words, usual = Words("es", Medium.TOUCH), preset("chilena")
    dearer = with_settings(usual, {"values": {"JK": 50}})
    assert change_of_rules(words, usual, dearer).endswith("¿Cuántos puntos vale el comodín? 50.")
    assert change_of_rules(words, dearer, preset("corta")) == "Cambiaron las reglas: Chilena corta."


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_variant_has_a_title_of_its_own(language):
    words, names = Words(language, Medium.TOUCH), BuiltInRules().names()
    assert len({ruleset_title(words, name) for name in names} - set(names)) == len(names)


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_variants_rules_can_be_shown_and_start_with_its_hands(language):
    words, shelf = Words(language, Medium.TOUCH), BuiltInRules()
    for name in shelf.names():
        rules = shelf.find(words, name)
        hands, *topics = rules_page(words, rules, None).blocks
        assert len(hands.blocks[-1].rows) == len(rules.hands), name
        assert {topic.folded for topic in topics} == {True}, name


async def test_hands_are_chosen_by_tapping_and_keep_their_own_deals(autojump_clock, waiting):
    (norte,) = await waiting("Norte", rules="continental")
    before = norte.session.table.rules
    await norte.do(actions.OpenPage("setting", "1"))
    listed = [it.subject for it in norte.offers("hand_choice")]
    await norte.tap("hand_choice", "TE")
    rules = norte.session.table.rules
    assert rules.hands == (before.hands[0], *before.hands[2:])
    assert rules.deal == (before.deal[0], *before.deal[2:])
    await norte.tap("hand_choice", "TE")
    assert norte.session.table.rules.hands == before.hands
    assert [it.subject for it in norte.offers("hand_choice")] == listed
    await norte.do(actions.ClosePage())
    assert norte.scene.page.name == "settings"


@pytest.mark.parametrize(
    ("setting", "value"),
    [("values.JK", "muchos"), ("values.JK", "9999"), ("deal", "6"), ("hands", "x"), ("wild", "x")],
)
async def test_a_wrong_answer_is_refused_with_no_code(autojump_clock, waiting, setting, value):
    (norte,) = await waiting("Norte")
    await norte.do(actions.ChangeSetting(setting, value))
    assert not re.search(r"JK|\b[TE]{2,}|Ere|values|\(|_", norte.scene.reply.text)


async def test_the_lesson_gives_way_to_the_table_and_goes_on_later(autojump_clock, waiting):
    people = norte, sur = await waiting("Norte", "Sur")
    await sur.tap("tutorial")
    await sur.do(actions.ClosePage())
    await sur.tap("draw")
    await norte.do(actions.SendChat("ya"))
    lesson = sur.scene
    assert (lesson.place, lesson.status.text[:3]) == ("tutorial", "2/7")
    await norte.tap("start")
    assert (sur.scene.place, len(sur.scene.hand.cards)) == ("game", 12)
    mover, other = sorted(people, key=lambda person: person.scene.decision is None)
    await sur.tap("tutorial")
    assert sur.scene.hand == lesson.hand
    await sur.tap("leave")
    await other.tap("tutorial")
    while mover.scene.decision:
        assert other.scene.place == "tutorial"
        await mover.move()
    assert other.scene.decision.phase == "draw"
    assert other.scene.place == "game"


async def test_a_lesson_that_goes_on_in_the_lobby_leads_back_there(autojump_clock, waiting):
    norte, sur = await waiting("Norte", "Sur")
    await sur.tap("tutorial")
    assert [offer.label for offer in sur.offers("leave")] == [
        sur.presenter.words.say("offers.back_to_table")
    ]
    await norte.tap("remove", "Sur")
    await norte.tap("yes")
    await sur.tap("tutorial")
    assert [offer.label for offer in sur.offers("leave")] == [
        sur.presenter.words.say("offers.leave")
    ]


async def test_a_lesson_finished_at_the_second_try_starts_afresh(autojump_clock, waiting):
    norte, sur = await waiting("Norte", "Sur")
    await sur.tap("tutorial")
    await norte.tap("remove", "Sur")
    await norte.tap("yes")
    await sur.do(actions.JoinTable("mesa"))
    await sur.tap("tutorial")
    await sur.do(actions.ClosePage())
    while decision := sur.scene.decision:
        await sur.do((decision.advice or decision.moves[0]).action)
        if sur.scene.question:
            await sur.tap("yes")
    await norte.tap("start")
    await sur.tap("tutorial")
    assert sur.scene.page.name == "welcome"
