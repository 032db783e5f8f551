"""The host's commands for far guests and a stuck phone, typed at a real gateway's desk."""

from typing import get_args

import pytest

from carioca_client.presenter.host.hosting import Hosting
from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.seam.far_actions import Reach
from carioca_client.presenter.seam.pages import QrCode, SharedLink
from carioca_client.presenter.seam.scene import CueName
from carioca_client.web.site import Site
from carioca_client.words.wording import Words
from tests.support.far_guests import household
from tests.support.screens import Typist

__all__ = ["household"]


def host_of(household):
    presenter = Presenter(Words("en"), None)
    return Typist(presenter), Hosting(presenter, household)


def shown(host, kind):
    return [block.address for block in host.scene.page.blocks if isinstance(block, kind)]


def test_the_host_sees_replaces_and_ends_the_invitation_and_is_asked_first(household):
    household.open_with_no_proxy().invited("Tía Sur")
    household.wait_for(lambda: household.far.guests)
    host, _ = host_of(household)
    host.enter("far")
    invitations = [*shown(host, SharedLink)]
    for command in ("new_invitation", "expel tia"):
        host.enter(command)
        assert household.far.invitation == invitations[-1]
        host.enter("yes")
        invitations += shown(host, SharedLink)
    assert (len({*invitations}), household.far.guests) == (3, ())
    host.enter("home_only")
    host.enter("yes")
    assert shown(host, SharedLink) == []
    assert f"tailscale funnel --bg {household.far.port}" in str(host.scene.page)


def test_where_the_address_leads_is_told_once_for_each_time_that_it_is_asked(household):
    host, hosting = host_of(household)
    household.open_with_no_proxy()
    hosting.refresh()
    household.invited("Sur")
    household.id_of("Sur")
    hosting.refresh()
    host.enter("verify")
    household.reach()
    hosting.refresh()
    assert sum("does not answer" in each.text for each in host.scene.news) == 2


def test_a_stuck_phones_code_is_offered_where_phones_meet_a_warning(household, monkeypatch):
    host, _ = host_of(household)
    assert "unencrypted" not in [offer.name for offer in host.scene.menu]
    monkeypatch.setattr(Site, "for_guests", lambda site: [site.for_this_computer()])
    household.restart()
    host.enter("unencrypted")
    assert "/unencrypted#" in shown(host, QrCode)[0]


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_outcome_call_and_secret_link_has_its_sentences(language):
    words = Words(language)
    assert {f"reach_{reach}" for reach in Reach} <= words.area("far").keys()
    assert {f"calling_{cue}" for cue in get_args(CueName)} <= words.area("page").keys()
    for kind in ("invitation", "unencrypted"):
        assert {f"{kind}_{it}" for it in ("title", "missing", "refused")} <= {*words.area("door")}
