"""The screens of the tour that are not a game's: the host's pages, a scorepad and an evening."""

from msgspec import structs

from carioca_client.presenter.host import desk
from carioca_client.presenter.host.hosting import Hosting
from carioca_client.presenter.seam import actions, club_actions, far_actions
from carioca_protocol.wire.club_requests import OpenEvening
from tests.support.members import COMPASS, QUICK_RULES, play_out
from tests.support.players import Player

SECRET = "k3Vq8ZtN5wXb2LmR7cYd4HsF"
FOLDER = r"C:\Users\Suroeste\Documents\Carioca"
MOMENT = 1_800_000_000


class _ShownDesk:
    """A desk with something in every list. Its addresses are only shown."""

    def __init__(self, names):
        people = [
            desk.ListedPerson(id=str(n), name=name, plays_on="browser", is_here=True, seen=MOMENT)
            for n, name in enumerate(names)
        ]
        people[0] = structs.replace(people[0], is_host=True)
        people[1] = structs.replace(people[1], has_link=True, table="Once del domingo")
        self.view = desk.DeskView(
            addresses=("http://192.0.2.101:7475", "http://192.0.2.102:7475"),
            port=7475,
            system="win32",
            link_minutes=10,
            people=tuple(people),
            has_server_folder=True,
            games=(desk.ListedGame("0" * 32, "Once del domingo", MOMENT, names, False, None),),
            backups=desk.BackupState(
                (desk.BackupPlace("1", FOLDER), desk.BackupPlace("2", "E:\\Carioca", "PENDRIVE")),
                (desk.ListedBackup("1", rf"{FOLDER}\carioca-2027-01-15.zip", MOMENT),),
            ),
            host_in_browser=True,
            details={far_actions.FAR_DETAILS: far_actions.FarView(7477)},
        )

    def do(self, _order):
        return f"{self.view.addresses[0]}/link#{SECRET}"

    def change(self, **fields):
        self.view = structs.replace(self.view, **fields)


async def visit_hosts_pages(host, names, keep):
    """The host is in a waiting room, and has no powers afterwards."""
    shown = _ShownDesk(names)
    hosting = Hosting(host.presenter, shown)
    host.presenter.changed()
    keep("host's waiting room", host)

    async def visit(name, *taps):
        for tap in ("host", *taps):
            await host.tap(*tap.split(":"))
        keep(name, host)
        await host.do(actions.DismissReply())
        while host.scene.page:
            await host.do(actions.ClosePage())

    await visit("host page")
    for name in ("phones", "people", "far", "unencrypted", "games_played", "backups"):
        await visit(f"host's {name}", name)
    await visit("host's checks", "phones", "no_arrivals")
    await visit("host's link", "people", f"phones:{names[1]}")
    await visit("host's merging", "people", "merge")
    address = "https://carioca-del-domingo.example.org"
    far = far_actions.FarView(7477, address, f"{address}/#{SECRET}", far_actions.Reach.HERE, ("2",))
    shown.change(details={far_actions.FAR_DETAILS: far})
    hosting.refresh()
    await visit("host's invitation", "far")
    shown.change(claims=(desk.ListedClaim("4827", names[1], is_far=False),))
    hosting.refresh()
    keep("host's new phone", host)
    await visit("host's question", "approve")
    host.presenter.extras.pop()
    host.presenter.changed()


async def visit_a_scorepad(user, names, keep):
    await user.do(club_actions.OpenScorepad(", ".join((*names, *COMPASS[-4:]))))
    keep("new scorepad", user)
    pad = user.session.club.shown_pad.pad.id.hex()
    for hand, players in ((1, 8), (2, 8), (3, 3)):
        for seat, name in enumerate((*names, *COMPASS[-4:])[:players]):
            await user.do(club_actions.WritePoints(pad, hand, name, str(25 * seat)))
    keep("scorepad", user)
    await user.do(actions.LeaveTable())


async def visit_an_evening(memory, people, keep):
    organiser, member, *others = people
    players = [Player(user.session.name, plays=False) for user in people]
    for player, user in zip(players, people, strict=True):
        player.use(user.session)
    organiser.session.send(OpenEvening("Martes de Carioca", QUICK_RULES, 2, 2))
    await memory.settle()
    keep("lobby with an evening", member)
    for user in (member, *others):
        await user.tap("sign_up")
    keep("organiser's evening", organiser)
    for name in ("between rounds", "evening's end"):
        await organiser.tap("next_round")
        await play_out(players)
        await member.do(actions.ClosePage())
        keep(name, member)
    await member.tap("standings")
    keep("full standings", member)
    await member.tap("person")
    keep("person page", member)
