"""Finding out whether the public address leads back to this very gateway."""

import http.client
import secrets
import socket
import ssl
from contextlib import closing
from urllib.parse import urlsplit

from carioca_client.presenter.seam.far_actions import Reach

PATIENCE_SECONDS = 8
_PROXY_FOUND_NOBODY = (502, 503, 504)


class RoundTrip:
    """A question that only this gateway can answer, to be asked by way of the public address."""

    def __init__(self) -> None:
        self.path = f"/reachable/{secrets.token_hex(16)}"
        self.answer = secrets.token_hex(16).encode()

    def make(self, address: str) -> Reach:
        """Blocks. The certificate is checked as a guest's browser would check it."""
        link = http.client.HTTPSConnection(urlsplit(address).netloc, timeout=PATIENCE_SECONDS)
        try:
            with closing(link):
                link.request("GET", self.path)
                response = link.getresponse()
                if response.read(len(self.answer)) == self.answer:
                    return Reach.HERE
                return (
                    Reach.STOPS_SHORT if response.status in _PROXY_FOUND_NOBODY else Reach.ELSEWHERE
                )
        except socket.gaierror:
            return Reach.UNKNOWN_NAME
        except ssl.SSLError:
            return Reach.BAD_CERTIFICATE
        except (OSError, http.client.HTTPException):
            return Reach.NO_ANSWER
