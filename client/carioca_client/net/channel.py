"""One TLS connection to a server: opening it, checking the server's key, and logging in."""

import socket
import ssl
import unicodedata
from collections import deque
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import trio
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from carioca_client.net.address import Address
from carioca_client.session.state import Breach
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import SigningKey, login_message, public_key
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.frames import MAX_SERVER_FRAME, FrameReader, frame
from carioca_protocol.wire.terms import KEY_EXCHANGE, SILENCE_SECONDS, VERSION

CONNECT_SECONDS = 6


class LinkLost(Refusal):
    """The server is out of reach, which may well pass."""


class Dismissed(Refusal):
    """The server said goodbye."""


class LoginDetails(NamedTuple):
    """`requests.Login` says what each is."""

    window: bytes = b""
    returning: bool = False
    browser: bool = False


@cache
def client_tls() -> ssl.SSLContext:
    # No authority vouches for a family's server: its key is pinned instead.
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    tls.minimum_version = ssl.TLSVersion.TLSv1_3
    with suppress(ssl.SSLError):  # OpenSSL 1.1 cannot be told, and prefers it anyway
        tls.set_ecdh_curve(KEY_EXCHANGE)
    return tls


class Channel:
    def __init__(self, stream: trio.SSLStream[trio.SocketStream], address: Address) -> None:
        self.address = address
        self._stream = stream
        self._reader = FrameReader[messages.Message](messages.DECODER, MAX_SERVER_FRAME)
        self._received: deque[messages.Message] = deque()
        self._certificate = b""
        self.server_key = b""

    @classmethod
    async def open(cls, address: Address) -> "Channel":
        try:
            with trio.fail_after(CONNECT_SECONDS):
                tcp = await trio.open_tcp_stream(address.host, address.port)
        except (socket.gaierror, UnicodeError):
            raise LinkLost("unknown_host", host=address.host) from None
        except (OSError, trio.TooSlowError):
            raise LinkLost("unreachable", address=str(address)) from None
        channel = cls(trio.SSLStream(tcp, client_tls(), https_compatible=True), address)
        try:
            await channel._handshake()
        except BaseException:
            channel.close()
            raise
        return channel

    async def _handshake(self) -> None:
        try:
            with trio.fail_after(SILENCE_SECONDS):
                await self._stream.do_handshake()
            self._certificate = self._stream.getpeercert(True) or b""
            key = x509.load_der_x509_certificate(self._certificate).public_key()
        except (trio.BrokenResourceError, trio.TooSlowError):
            key = None
        except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion):  # a bad certificate
            key = None
        if not isinstance(key, Ed25519PublicKey):
            raise LinkLost("not_carioca", address=str(self.address))
        self.server_key = key.public_bytes_raw()

    async def log_in(
        self, name: str, key: SigningKey, password: str, details: LoginDetails | None = None
    ) -> messages.Welcome:
        await self.send(requests.Hello(VERSION, VERSION))
        challenge = await self.receive()
        if not isinstance(challenge, messages.Challenge):
            raise Breach("the answer to a hello was not a challenge")
        if challenge.version != VERSION:
            raise Dismissed("client_too_old" if challenge.version > VERSION else "server_too_old")
        if challenge.wants_password and not password:
            raise Dismissed("needs_password")
        proof = key.sign(login_message(self._certificate, challenge.nonce))
        password = unicodedata.normalize("NFKC", password) if challenge.wants_password else ""
        more = details._asdict() if details else {}
        await self.send(requests.Login(name, public_key(key), proof, password, **more))
        welcome = await self.receive()
        if not isinstance(welcome, messages.Welcome):
            raise Breach("the answer to a login was not a welcome")
        return welcome

    async def send(self, *outgoing: requests.Request) -> None:
        """A failure is left for `receive` to find, after any goodbye that explains it."""
        try:
            await self._stream.send_all(b"".join(map(frame, outgoing)))
        except trio.BrokenResourceError:
            return

    async def receive(self, deadline: float | None = None) -> messages.Message:
        if not self._received:
            with trio.move_on_at(deadline or trio.current_time() + SILENCE_SECONDS):
                while not self._received and (data := await self._some_bytes()):
                    self._received += self._reader.feed(data)
        if not self._received:
            raise LinkLost("link_lost", address=str(self.address))
        message = self._received.popleft()
        if isinstance(message, messages.Goodbye):
            raise Dismissed(message.code, **message.details)
        return message

    async def _some_bytes(self) -> bytes:
        try:
            return bytes(await self._stream.receive_some())
        except trio.BrokenResourceError:
            return b""

    def close(self) -> None:
        # A polite TLS close would wait for ever on a silent peer.
        self._stream.transport_stream.socket.close()
