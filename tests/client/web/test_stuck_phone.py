"""One phone that cannot pass the warning is let in unencrypted, and no other."""

import time
from types import SimpleNamespace

from carioca_client.presenter.seam.far_actions import AllowUnencrypted
from carioca_client.web.http import unencrypted
from carioca_client.web.site import Site
from tests.support.far_guests import household

__all__ = ["household"]


def test_the_hosts_link_lets_one_phone_in_for_a_day(household, monkeypatch):
    monkeypatch.setattr(Site, "for_guests", lambda site: [site.for_this_computer()])
    household.restart()
    served = household.served
    stuck, other = served.guest(secure=False), served.guest(secure=False)
    assert stuck.post("/unencrypted", {"secret": ""}).status == 403
    secret = household.do(AllowUnencrypted()).partition("/unencrypted#")[2]
    assert stuck.post("/unencrypted", {"secret": "ñ"}).status == 403
    assert stuck.post("/unencrypted", {"secret": secret}).status == 204
    assert other.post("/unencrypted", {"secret": secret}).status == 403
    assert stuck.enter("Sur").boot()["notices"]["unencrypted"]
    assert "One more step" in other.get("/").text
    assert served.guest("Norte").boot()["notices"]["unencrypted"] is None
    household.restart()
    assert stuck.boot()["name"] == "Sur"
    tomorrow = time.time() + unencrypted.PASS_SECONDS
    monkeypatch.setattr(unencrypted, "time", SimpleNamespace(time=lambda: tomorrow))
    assert "One more step" in stuck.get("/").text
