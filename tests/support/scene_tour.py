"""Real scenes of every screen, from games at a real server, with names as long as they may be."""

from functools import cache

import pytest
import trio
import trio.testing

from carioca_client.presenter.seam import actions
from tests.support.chance import fix_chance
from tests.support.memory import in_memory
from tests.support.scenes import SceneUser
from tests.support.side_tours import visit_a_scorepad, visit_an_evening, visit_hosts_pages

NAMES = ("Tía del Suroeste", "Abuela del Norte", "Primo de Oriente", "Noroeste Segundo")
SEED = 0
MARKUP = '<img src=x onerror="alert(1)">'


@cache
def tour(language="es"):
    """Each screen's scene, by a name. They are the same in every run."""
    scenes = {}
    clock = trio.testing.MockClock(autojump_threshold=0)

    async def visit_all():
        async with trio.open_nursery() as nursery:
            await _Tour(in_memory(nursery, clock, patch), language, scenes).run()
            nursery.cancel_scope.cancel()

    with pytest.MonkeyPatch.context() as patch:
        fix_chance(patch, SEED)
        trio.run(visit_all, clock=clock)
    return scenes


class _Tour:
    def __init__(self, memory, language, scenes):
        self._memory, self._language, self._scenes = memory, language, scenes

    async def run(self):
        self._people = [await SceneUser(self._memory, it, self._language).arrive() for it in NAMES]
        self._memory.server.services.rng.seed(SEED)  # the bots'
        self._me, self._guest, *_, self._watcher = self._people
        self._keep("empty lobby")
        await self._tutorial()
        await self._waiting_room()
        await self._table_life()
        await self._play_out()
        for user in self._people:
            await user.do(actions.ClosePage())
            if user.scene.place != "lobby":
                await user.do(actions.LeaveTable())
        await visit_a_scorepad(self._me, NAMES, self._keep)
        await visit_an_evening(self._memory, self._people, self._keep)

    def _keep(self, name, user=None):
        self._scenes.setdefault(name, (user or self._me).scene)

    async def _look_at_pages(self):
        for offer in self._me.scene.offers():
            if isinstance(offer.action, actions.OpenPage):
                await self._me.do(offer.action)
                self._keep(f"{offer.action.name} page")
                await self._me.do(actions.ClosePage())

    async def _tutorial(self):
        await self._me.tap("tutorial")
        self._keep("tutorial's welcome")
        await self._me.do(actions.ClosePage())
        self._keep("tutorial")
        await self._me.do(actions.LeaveTable())

    async def _waiting_room(self):
        me = self._me
        await me.tap("create", name="Once del domingo", rules="may-i")
        for guest in self._people[1:3]:
            await guest.do(actions.JoinTable("Once del domingo"))
        self._keep("small waiting room")
        await visit_hosts_pages(me, NAMES, self._keep)
        await me.do(actions.SeatBots("medium", 5))
        await me.do(actions.ChangeSetting("values.JK", "50"))
        await me.do(actions.ChangeSetting("hands", "TT TE"))
        await self._watcher.do(actions.SearchTables())
        self._keep("lobby", self._watcher)
        self._keep("waiting room")
        self._keep("guest's waiting room", self._guest)
        await self._look_at_pages()
        for name, question in (("hands", "1"), ("setting", "4")):
            await me.do(actions.OpenPage("setting", question))
            self._keep(f"{name} page")
        await me.tap("start")
        await self._watcher.do(actions.JoinTable("Once del domingo", watch=True))

    async def _table_life(self):
        me, guest = self._me, self._guest
        await me.do(actions.OpenPage("contract"))
        self._keep("contract page")
        await me.do(actions.ClosePage())
        await guest.do(actions.SendChat("¿Quién quiere un tecito antes de la próxima mano?"))
        await me.do(actions.SendChat(MARKUP))
        await guest.do(actions.PauseGame())
        self._keep("pause")
        await guest.do(actions.ResumeGame())
        await guest.do(actions.ProposeMotion("end_game"))
        await guest.tap("yes")
        while me.offers("pass"):  # a buy is asked before a vote
            await me.tap("pass")
        self._keep("vote")
        await me.do(me.scene.steps[-1].action)
        await me.do(actions.RetireFromGame())
        self._keep("question")
        await me.do(actions.DismissReply())

    async def _play_out(self):
        me = self._me
        while me.presenter.place.name != "game_over":
            for player in self._people:
                if player.presenter.scene().page:
                    self._keep("summary", player)
                    await player.do(actions.ClosePage())
                    if player is me and me.scene.table:
                        await self._look_at_pages()
                if player.presenter.awaited:
                    await self._decide(player)
            await trio.sleep(0.01)
        await me.do(actions.ClosePage())
        self._keep("end")
        await me.do(actions.LeaveTable())
        for name in ("standings", "results"):
            await me.tap(name)
            self._keep(f"{name} page")

    async def _decide(self, player):
        scene = player.presenter.scene()
        if player is self._me:
            self._keep(scene.decision.phase)
        if player is self._guest and scene.decision.phase == "draw" and "nap" not in self._scenes:
            await self._nap(player)
            return
        if scene.table.melds:
            self._keep("watching", self._watcher)
            self._keep("another's turn", self._me if player is self._guest else self._guest)
        if player is self._me and scene.decision.phase == "play":
            await player.tap("hint")
            self._keep("hint")
        await player.move()

    async def _nap(self, sleeper):
        sleeper.session.set_asleep(True)
        await trio.sleep(1)
        self._keep("nap")
        await trio.sleep(sleeper.session.table.options.grace + 30)
        self._keep("stand-in")
        sleeper.session.set_asleep(False)
        await trio.sleep(1)
        self._keep("after a nap", sleeper)
        await sleeper.do(actions.ClosePage())
