"""A connected player's commands, fed messages and notices directly."""

from pathlib import Path

import pytest
from msgspec import structs

from carioca_client.presenter.presenter import Presenter
from carioca_client.session import notices
from carioca_client.session.session import Session
from carioca_client.terminal.screen.blocks import PageLines
from carioca_client.terminal.screen.frame import Frame
from carioca_client.terminal.screen.lines import text_of
from carioca_client.terminal.screen.picker import Picker
from carioca_client.words.front_ends import Medium
from carioca_client.words.table_settings import LETTERS, table_questions, typed_answer
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import with_settings
from carioca_engine.rules.presets import preset
from carioca_protocol.log.finding import Finding
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.terms import TableOptions
from tests.support.languages import ENGLISH
from tests.support.memory import MemoryStorage
from tests.support.screens import Typist
from tests.support.signed_games import key_of


def in_the_lobby(*tables, words=ENGLISH):
    session = Session("Norte", lambda: key_of("Norte"), MemoryStorage())
    typist = Typist(Presenter(words, session))
    typist.session = session
    session.logged_in(bytes(32), messages.Welcome(()))
    session.login.receive(messages.Tables(tables, len(tables), ()), 0)
    session.login.receive(messages.Done(1), 0)
    session.login.requests.take_unsent()
    return typist


def summary(name, started=False, private=False):
    return messages.TableSummary(
        name, "chilena", () if private else ("Sur",), None, started, private
    )


def table(*names, creator=0):
    seats = tuple(messages.SeatInfo(name, None, True, False, True, True) for name in names)
    unchanging = (bytes(16), "domingo", "", preset("chilena"), TableOptions(), None)
    return messages.TableInfo(*unchanging, seats, (), creator, False, None, False, 0)


def waiting(*names, creator=0, words=ENGLISH):
    typist = in_the_lobby(words=words)
    typist.session.send(requests.Join("domingo"))
    typist.session.login.receive(messages.Entered(table(*names, creator=creator)), 0)
    typist.session.login.requests.take_unsent()
    return typist


def sent_by(typist, line):
    typist.enter(line)
    return typist.session.login.requests.unsent


@pytest.mark.parametrize(
    ("line", "request_"),
    [
        ("join", requests.Join("Los Pérez")),
        ("unirse los perez", requests.Join("Los Pérez")),
        ("join secreta K7QX2M", requests.Join("secreta", "K7QX2M")),
        ("join K7QX2M", requests.Join("K7QX2M")),
        ("mirar cl", requests.Join("club", watch=True)),
        ("create", requests.Create("Norte's table", preset("chilena"))),
        ("crear la once Clásica", requests.Create("la once", preset("clasica"))),
    ],
)
def test_lobby_commands_become_requests(line, request_):
    tables = summary("Los Pérez"), summary("club", started=True), summary("secreta", private=True)
    assert sent_by(in_the_lobby(*tables), line) == [request_]


@pytest.mark.parametrize(
    ("line", "requests_"),
    [
        ("agregar bot experto", [requests.AddBot("expert")]),
        ("bot 2 facil", [requests.AddBot("easy")] * 2),
        ("quitar maria jose", [requests.RemoveSeat("María José")]),
        ("seat María Paz 1", [requests.MoveSeat("María Paz", 0)]),
        ("eximir 2", [requests.SetSeat("María José", timed=False, hints=True)]),
        ("set reloj = 45s", [requests.SetOptions(TableOptions(turn_clock=45))]),
        ("ajustar pistas no", [requests.SetOptions(TableOptions(hints=False))]),
        ("remove maria", []),
        ("set grace 99999", []),
    ],
)
def test_the_creators_controls_become_requests(line, requests_):
    assert sent_by(waiting("Norte", "María José", "María Paz"), line) == requests_


def test_only_the_creator_is_offered_the_controls_and_they_pass_on():
    typist = waiting("Norte", "Sur", creator=1)
    assert sent_by(typist, "start") == []
    typist.session.login.receive(table("Norte", "Sur"), 0)
    assert typist.scene.news[-1].text == "Norte now runs the table."
    assert sent_by(typist, "start") == [requests.Start()]


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_setting_is_offered_with_its_meaning_and_then_its_values(language):
    words = Words(language)
    typist = waiting("Norte", words=words)
    for setting in typist.suggest("set "):
        assert setting.note
        assert typist.suggest(setting.line), setting.line


def test_a_line_typed_before_the_server_answers_waits_for_the_answer():
    typist = in_the_lobby()
    typist.enter("create domingo")
    assert len(sent_by(typist, "bot")) == 1
    typist.session.login.receive(messages.Entered(table("Norte")), 0)
    assert typist.session.login.requests.unsent[1:] == [requests.AddBot("medium")]


@pytest.mark.parametrize("plain", [False, True])
def test_a_change_of_rules_is_told_in_words_and_a_whole_ruleset_only_once(plain):
    typist = waiting("Norte", words=Words("en", Medium.PLAIN if plain else Medium.SCREEN))
    typist.session.login.receive(structs.replace(table("Norte"), rules=preset("clasica")), 0)
    assert any(
        "13 cards" in text_of(line) for line in PageLines(ENGLISH, typist.scene.room, 200).lines
    )
    assert any("13 cards" in news.text for news in typist.scene.news) == plain
    changed = with_settings(preset("clasica"), {"deal": 14})
    typist.session.login.receive(structs.replace(table("Norte"), rules=changed), 0)
    assert "14 cards" in typist.scene.news[-1].text


@pytest.mark.parametrize(
    ("line", "whole"), [("los perez", "join los perez"), ("k7qx2", "join k7qx2"), ("que tal", None)]
)
def test_a_table_or_a_code_typed_alone_is_offered_as_a_join(line, whole):
    typist = in_the_lobby(summary("Los Pérez"), summary("secreta", private=True))
    assert sent_by(typist, line) == []
    assert [each.line for each in typist.choices] == [whole] * bool(whole)
    assert "chat" not in typist.scene.reply.text, "there is none in the lobby"


def test_a_setting_typed_alone_is_offered_whole_and_the_start_of_several_is_asked_about():
    typist = waiting("Norte")
    typist.enter("clock 30")
    assert [each.line for each in typist.choices] == ["set clock 30"]
    typist.enter("set jokers 3")
    assert typist.scene.reply.text == (
        "Which one: jokers_per_deck, jokers_per_meld, jokers_in_13, jokers_in_sets, "
        "jokers_laid_off or jokers_apart?"
    )
    typist.enter("remove")
    assert [each.line for each in typist.choices] == ["remove Norte"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("empezar", "not_the_creator"),
        ("robar", "not_started"),
        ("sí", "nothing_asked"),
        ("unirse club", "leave_first"),
    ],
)
def test_a_guest_is_told_why_a_command_cannot_be_used_yet(line, code):
    typist = waiting("Norte", "Sur", creator=1)
    assert sent_by(typist, line) == []
    assert typist.scene.reply.text == ENGLISH.explain(Refusal(code))


def test_a_tables_news_is_not_carried_into_the_lobby():
    typist = waiting("Norte", "Sur")
    typist.session.notify(notices.TableNewsHeard(Refusal("vote_rejected", name="Sur")))
    assert (typist.scene.news[-1].text[:12], typist.scene.reply) == ("Sur voted no", None)
    typist.session.notify(notices.LeftTable(Refusal("left")))
    assert not typist.scene.news


def test_a_spectators_chat_is_marked_and_cannot_disturb_the_screen():
    typist = waiting("Norte", "Sur")
    typist.session.login.receive(messages.Said("Este", "\x1b[2Jhi\r\u202e\x9b» Sur: no", True), 0)
    assert typist.scene.news[-1].text == "» Este (watching): [2Jhi » Sur: no"


def test_an_alarm_opens_a_page_that_says_where_the_evidence_is_and_rings():
    typist = waiting("Norte", "Sur")
    typist.session.notify(notices.Alarm(Finding("wrong_cards"), Path("kept.carioca")))
    assert typist.scene.page.title.startswith("ALARM")
    assert "The evidence is in kept.carioca" in map(
        text_of, PageLines(ENGLISH, typist.scene.page, 80).lines
    )
    assert typist.scene.cue.name == "alarm"


def test_a_whole_name_is_not_taken_for_a_private_table_and_its_code():
    typist = in_the_lobby(summary("mesa", private=True), summary("mesa 2"))
    assert sent_by(typist, "join mesa 2") == [requests.Join("mesa 2")]


def test_a_saved_game_is_continued_by_its_whole_name_before_any_that_begins_so():
    typist = in_the_lobby()
    games = [(bytes([2]) * 16, "domingo 2"), (bytes([1]) * 16, "domingo")]
    saved = tuple(messages.GameSummary(*game, 0, False, False) for game in games)
    typist.session.login.receive(messages.Tables((), 0, saved), 0)
    assert sent_by(typist, "continue domingo") == [requests.Join(game_id=bytes([1]) * 16)]


def test_help_explains_one_command_with_examples():
    typist = waiting("Norte", words=Words("es"))
    typist.enter("ayuda ajustar")
    assert "  ajustar reloj 60" in map(
        text_of, PageLines(typist.words, typist.scene.page, 78).lines
    )


def test_the_buy_window_is_shown_only_where_there_is_buying():
    typist = waiting("Norte")
    for rules, shown in (("chilena", False), ("may-i", True)):
        typist.session.login.receive(structs.replace(table("Norte"), rules=preset(rules)), 0)
        assert ("s to buy" in str(typist.scene.room)) == shown


@pytest.mark.parametrize(
    ("line", "settings"),
    [
        ("ajustar comodin 50", {"values": {"JK": 50}}),
        ("ajustar 2 50", {"values": {"JK": 50}}),
        ("ajustar manos 2 trios, 1 trio y 1 escala", {"hands": ["TT", "TE"]}),
        ("ajustar 1 a", {"hands": preset("corta").hands}),
        ("ajustar 4 2", {"jokers_per_meld": 2}),
        # The question is "may a joker be discarded?", and the setting is the ban.
        ("ajustar 8 no", {"ban_discarding_joker": True}),
        ("ajustar 8 n", {"ban_discarding_joker": True}),
        ("ajustar prohibir_botar_comodin sí", {"ban_discarding_joker": True}),
    ],
)
def test_a_setting_is_changed_by_a_plain_word_or_by_its_questions_number(line, settings):
    [request] = sent_by(waiting("Norte", words=Words("es")), line)
    assert request.rules == with_settings(preset("chilena"), settings)


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_answer_that_is_offered_can_be_typed_as_it_is_shown(language):
    words = Words(language)
    room = structs.replace(table("Norte"), rules=preset("shanghai-us"))
    for question in table_questions(words, room.rules, room.options):
        assert len(question.choices) <= len(LETTERS)
        for choice in question.choices:
            assert typed_answer(words, question, choice.label) == choice.typed


def change_rules(typist, settings):
    rules = with_settings(preset("chilena"), settings)
    typist.session.login.receive(structs.replace(table("Norte"), rules=rules), 0)


def test_a_change_is_told_below_the_settings_when_its_question_has_scrolled_away():
    typist = waiting("Norte")
    typist.enter("settings")
    frame = Frame(typist, Picker(typist))
    frame.above(80, 19)
    frame.scroll = 30
    change_rules(typist, {"ban_discarding_joker": True})
    screen = " ".join(map(text_of, frame.above(80, 19)))
    assert "May you discard a joker?" not in screen
    assert "Jokers may not be discarded" in screen


def test_the_star_of_changed_rules_is_explained():
    typist = waiting("Norte")
    assert "The * means" not in str(typist.scene.room)
    change_rules(typist, {"deal": 13})
    assert 'The * means the "chilena" rules' in str(typist.scene.room)


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("set 12", "Question 12 is left out"),
        ("set 12 10", "Question 12 is left out"),
        ("set 99", "No setting is about"),
    ],
)
def test_a_gap_in_the_numbers_of_the_questions_is_explained(line, reply):
    typist = waiting("Norte")
    assert sent_by(typist, line) == []
    assert typist.scene.reply.text.startswith(reply)


def test_the_settings_are_questions_with_their_answers_and_a_word_finds_its_own():
    typist = waiting("Norte", words=Words("es"))
    typist.enter("ajustes")
    first_screen = [text_of(line) for line in PageLines(typist.words, typist.scene.page, 78).lines][
        :17
    ]
    assert " 2. ¿Cuántos puntos vale el comodín? 30" in first_screen
    typist.enter("ajustar reloj")
    assert "2 minutos" in str(typist.scene.page)
    assert typist.lines("ajustar 11 2") == ["ajustar 11 2 minutos"]
