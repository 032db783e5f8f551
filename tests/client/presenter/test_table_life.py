"""A table's life around the cards, against the real server."""

import pytest
import trio

from carioca_client.presenter.seam import actions
from carioca_client.terminal.language.interpreter import Interpreter
from carioca_client.terminal.screen.frame import Frame
from carioca_client.terminal.screen.lines import text_of
from carioca_client.terminal.screen.picker import Picker
from carioca_client.words.front_ends import Medium
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.requests import Create, SetRules, Start
from carioca_protocol.wire.terms import TableOptions
from carioca_server.tables.proceedings import LEFT_FOR_LATER_SECONDS
from tests.support.players import buying_rules, short_rules
from tests.support.scenes import SceneUser, play_until


async def seated(memory, *names, rules=None, bots=0, medium=Medium.TOUCH, **options):
    size, levels = len(names) + bots, ("medium",) * bots
    rules = rules or short_rules(hands=("TT", "TT"))
    table = Create("mesa", rules, TableOptions(**options), size, levels, or_join=True)
    return [await SceneUser(memory, name, "en", table, medium).arrive() for name in names]


async def test_a_late_arrival_asks_for_a_bots_seat_and_has_it_at_the_next_deal(
    memory, autojump_clock
):
    [norte] = await seated(memory, "Norte", bots=1)
    este = await SceneUser(memory, "Este", medium=Medium.SCREEN).arrive()
    typist = Interpreter(este.presenter)
    typist.enter("join")
    await memory.settle()
    assert (este.scene.table.me, este.scene.hand) == (None, None)
    assert "ask for a seat" in este.news[-1]
    typist.enter("sit")
    await memory.settle()
    assert norte.scene.status.text == "Este asks for Bot 1's seat. Do you agree?"
    assert (norte.scene.cue.name, norte.scene.awaited) == ("vote", True)
    await norte.tap("vote", "yes")
    assert este.scene.status.text.startswith("You play from the next deal")
    assert este.scene.hand is None
    await play_until(lambda: este.scene.hand, norte)
    assert este.scene.table.number == 2
    assert not [text for text in este.news if text.startswith(("You laid", "You disc", "You took"))]


async def test_the_seat_of_someone_who_retired_can_be_proposed_by_their_name(
    memory, autojump_clock
):
    norte, sur = await seated(memory, "Norte", "María José", medium=Medium.SCREEN)
    await sur.tap("retire")
    await sur.tap("yes")
    este = await SceneUser(memory, "Este").arrive()
    await este.tap("watch")
    Interpreter(norte.presenter).enter("propose seat María José, Este")
    await memory.settle()
    assert norte.scene.reply is None
    assert (este.session.table.vote.seat, este.session.table.vote.newcomer) == (1, "Este")


async def test_rules_changed_and_started_behind_a_dropped_link_are_told(memory, autojump_clock):
    table = Create("mesa", short_rules(), or_join=True)
    norte, sur = [await SceneUser(memory, it, "en", table).arrive() for it in ("Norte", "Sur")]
    memory.wires["Sur"].cut()
    norte.session.send(SetRules(short_rules(deal=7)))
    norte.session.send(Start())
    await trio.sleep(3)
    assert any("dealt 7 cards" in text for text in sur.news)


async def test_a_new_list_of_hands_is_told_however_much_else_it_changes(memory, autojump_clock):
    norte = await SceneUser(memory, "Norte", medium=Medium.SCREEN).arrive()
    await norte.tap("create")
    await norte.do(actions.ChangeSetting("hands", "2 trios, 3 trios"))
    assert norte.news[1] == "2 hands: 2 trios, 3 trios."
    await norte.do(actions.ChooseRules("larga"))
    await norte.tap("yes")
    assert norte.news[2:] == ['The rules changed: they are now "larga".']


async def test_a_wait_for_someone_away_counts_down_and_a_stand_ins_moves_are_not_theirs(
    memory, autojump_clock
):
    norte, sur = await seated(memory, "Norte", "Sur", grace=30)
    await play_until(lambda: sur.scene.decision, norte)
    sur.presenter.close()
    await trio.sleep(10)
    scene = norte.scene
    assert (scene.countdown.left, scene.countdown.total) == (pytest.approx(20, abs=1), 30)
    assert "Waiting for Sur" in scene.status.text
    await trio.sleep(25)
    back = await SceneUser(memory, "Sur").arrive()
    assert [text for text in back.news if "discarded" in text][-1].endswith("the stand-in)")
    assert not [text for text in back.news if text.startswith("You discarded")]


async def test_a_page_steps_aside_while_a_buy_is_open_and_then_comes_back(memory, autojump_clock):
    players = await seated(memory, "Norte", "Sur", "Este", rules=buying_rules())
    mover = next(player for player in players if player.scene.decision)
    buyer = next(player for player in players if player is not mover)
    await buyer.tap("rules")
    await mover.tap("draw")
    if mover.scene.question:  # the discard would have completed their contract
        await mover.tap("yes")
    scene = buyer.scene
    assert (scene.page, scene.decision.phase, scene.cue.name) == (None, "buy", "buy")
    await buyer.tap("pass")
    assert buyer.scene.page.name == "rules"


async def test_whoever_leaves_a_game_is_told_how_to_go_back(memory, autojump_clock):
    norte, _ = await seated(memory, "Norte", "Sur", medium=Medium.SCREEN)
    await norte.tap("leave")
    await norte.tap("yes")
    assert norte.scene.place == "lobby"
    assert '"continue"' in norte.scene.status.text


@pytest.mark.parametrize("medium", [Medium.SCREEN, Medium.PLAIN])
async def test_why_the_link_is_down_is_said_once(memory, autojump_clock, medium):
    norte, _ = await seated(memory, "Norte", "Sur", medium=medium)
    why = Refusal("server_stopping")
    norte.session.link_lost(why)
    scene = norte.scene
    in_sight = [scene.reply] if medium is Medium.PLAIN else [scene.status, scene.reply]
    assert [it.text for it in in_sight if it] == [norte.presenter.words.explain(why)]


async def test_chat_is_seen_while_a_page_is_up(memory, autojump_clock):
    norte, sur = await seated(memory, "Norte", "Sur", medium=Medium.SCREEN)
    await norte.tap("rules")
    await sur.do(actions.SendChat("la once está lista"))
    typist = Interpreter(norte.presenter)
    lines = [text_of(line) for line in Frame(typist, Picker(typist)).above(80, 19)]
    assert "Rules" in lines[0]
    assert " » Sur: la once está lista" in lines


async def test_coming_back_alone_lets_no_stand_in_play_unless_one_says_so(memory, autojump_clock):
    norte, sur = await seated(memory, "Norte", "Sur")
    await play_until(lambda: sur.scene.decision, norte)
    for player in (norte, sur):
        player.presenter.close()
    await trio.sleep(LEFT_FOR_LATER_SECONDS + 60)
    norte = await SceneUser(memory, "Norte").arrive()
    moment = norte.scene.moment
    await trio.sleep(120)
    assert (norte.scene.status.text, norte.scene.moment) == ("The game waits for Sur.", moment)
    await norte.tap("resume")
    assert "a bot will play for Sur" in norte.scene.question.text
    await norte.tap("yes")
    await trio.sleep(120)
    assert norte.scene.moment != moment


async def test_a_game_is_put_away_and_found_again(memory, autojump_clock):
    [norte] = await seated(memory, "Norte", bots=1)
    cards = norte.scene.hand.cards
    await norte.tap("put_away")
    await norte.tap("yes")
    assert (norte.scene.place, norte.offers("continue")) == ("lobby", [])
    await norte.tap("unfinished")
    await norte.tap("shelved")
    await norte.tap("continue", "mesa")
    assert norte.scene.hand.cards == cards


async def test_pasted_lines_each_act_on_what_the_one_before_left(memory, autojump_clock):
    norte = await SceneUser(memory, "Norte", medium=Medium.SCREEN).arrive()
    typist = Interpreter(norte.presenter)
    for line in ("create", "bot 3", "remove Bot 1", "remove Bot 2", "set clock 30", "set hints no"):
        typist.enter(line)
    await memory.settle()
    table = norte.session.table
    assert [seat.name for seat in table.seats] == ["Norte", "Bot 3"]
    assert (table.options.turn_clock, table.options.hints) == (30, False)


async def test_two_quick_taps_on_settings_both_count(memory, autojump_clock):
    norte = await SceneUser(memory, "Norte").arrive()
    await norte.tap("create")
    await norte.tap("settings")
    taps = {actions.ChangeSetting("clock", "60"), actions.ChangeSetting("values.JK", "50")}
    assert taps <= {offer.action for offer in norte.offers("set")}
    for tap in (*taps, actions.ChangeSetting("look_back", "no")):
        norte.send(tap)
    await memory.settle()
    assert taps <= {offer.action for offer in norte.offers("set") if offer.chosen}
    assert norte.session.table.options.look_back is False


async def test_a_guest_can_neither_read_nor_write_a_file_nor_quit(memory, autojump_clock, tmp_path):
    secret = tmp_path / "casa.toml"
    secret.write_text("deal = 9")
    norte = await SceneUser(memory, "Norte").arrive()
    for action in (actions.OpenPage("rules", str(secret)), actions.CreateTable("x", str(secret))):
        await norte.do(action)
        assert (norte.scene.page, norte.scene.place, bool(norte.scene.reply)) == (
            None,
            "lobby",
            True,
        )
    await norte.tap("create")
    for action in (actions.ChooseRules(str(secret)), actions.SaveRules("x"), actions.QuitProgram()):
        await norte.do(action)
    assert (norte.session.table.rules.deal, norte.presenter.closed) == (12, False)
    assert list(tmp_path.iterdir()) == [secret]


async def test_the_tutorial_is_played_from_the_lobby_by_following_what_it_points_at(
    memory, autojump_clock
):
    norte = await SceneUser(memory, "Norte", "es").arrive()
    await norte.tap("tutorial")
    await norte.do(actions.ClosePage())
    while decision := norte.scene.decision:
        await norte.do((decision.advice or decision.moves[0]).action)
    assert "ganaste la mano" in norte.scene.page.blocks[0].text
    await norte.tap("leave")
    assert (norte.scene.place, norte.scene.news, norte.scene.page) == ("lobby", (), None)
