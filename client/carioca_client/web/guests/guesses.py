"""How often a browser may guess at the password, a table's code or a one-time link."""

from carioca_client.web.guests.rates import Rate
from carioca_engine.refusal import Refusal


class Guesses:
    """A guess is counted before its outcome is known, or many could be made at once.

    One that is `for_the_server` cannot be judged here, and has a tighter limit: after ten wrong
    guesses in a minute the server would shut out every guest of this gateway.
    """

    def __init__(self) -> None:
        self._all = Rate(each=10, together=600)
        self._at_server = Rate(each=3, together=7)  # and two from far away

    def count(self, address: str, for_the_server: bool = False) -> None:
        if not self._all.spend(address) or (for_the_server and not self._at_server.spend(address)):
            raise Refusal("web_guesses")

    def refund(self, address: str, for_the_server: bool = False) -> None:
        """Take back a guess that was right."""
        self._all.refund(address)
        if for_the_server:
            self._at_server.refund(address)
