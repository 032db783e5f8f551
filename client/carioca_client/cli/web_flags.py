"""The flags of the commands that serve the page, and starting a gateway as they say."""

import argparse
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from carioca_client.cli.own_gateway import OwnGateway
from carioca_client.net.destination import Destination
from carioca_client.web.far.address import public_origin
from carioca_client.web.far.invitation import FarInvitation
from carioca_client.web.ports import ANY_PORT, open_ports
from carioca_client.web.settings import GatewaySettings, Owner
from carioca_client.web.site import Site
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.system.command_line import whole_number
from carioca_protocol.system.folder_lock import claim_folder
from carioca_protocol.system.home import home, typed_path

PORT_FILE = "port"
NO_PUBLIC_ADDRESS = ("off", "no", "")


def add_web_flags(words: Words, parser: argparse.ArgumentParser) -> None:
    port = whole_number(words, 0, 65534)
    parser.add_argument("--web-port", type=port, metavar="P", help=words.say("web.web-port"))
    for flag in ("certificate", "key"):
        help_text = words.say(f"web.{flag}")
        parser.add_argument(f"--{flag}", type=typed_path, metavar="FILE", help=help_text)
    parser.add_argument("--no-encryption", action="store_true", help=words.say("web.no-encryption"))
    parser.add_argument("--public-url", metavar="URL", help=words.say("web.public-url"))


@dataclass(frozen=True)
class Serving:
    """How the page is to be served."""

    host: str
    port: int | None  # None for the usual one if it is free, and 0 for any
    encrypted: bool
    certificate: tuple[Path, Path] | None = None
    certified: tuple[str, ...] = ()  # the names and addresses in that certificate
    public_address: str | None = None  # None keeps the one from last time, and "" forgets it


PRIVATELY = Serving("127.0.0.1", ANY_PORT, encrypted=False)


def serving_from(flags: argparse.Namespace) -> Serving:
    """Refuses flags that could not work, before anything has been started."""
    serving = Serving(
        (flags.host or "").lower(),
        flags.web_port,
        encrypted=not flags.no_encryption,
        public_address=_public_address(flags.public_url),
    )
    if not (flags.certificate or flags.key):
        return serving
    if not (flags.certificate and flags.key):
        raise Refusal("web_certificate_pair")
    if flags.no_encryption:
        raise Refusal("web_flags_clash", first="--certificate", second="--no-encryption")
    from carioca_client.web.certificate import given_tls, names_in  # slow to import

    given_tls(flags.certificate, flags.key)
    pair, names = (flags.certificate, flags.key), names_in(flags.certificate)
    return replace(serving, certificate=pair, certified=names)


def _public_address(typed: str | None) -> str | None:
    if typed is None:
        return None
    return "" if typed.strip().lower() in NO_PUBLIC_ADDRESS else public_origin(typed)


def start_gateway(
    words: Words,
    serving: Serving,
    server: Destination,
    *,
    knows_password: bool,
    owner: Owner | None = None,
    **more_settings: Any,
) -> OwnGateway:
    """Guests are kept by the server's key, apart from this computer's own keys and logs."""
    assert server.fingerprint
    folder = home() / "web" / server.fingerprint
    with ExitStack() as held:
        try:
            held.enter_context(closing(claim_folder(folder)))
        except Refusal:
            raise Refusal("web_already_served") from None
        count = 2 if serving.encrypted else 1
        listeners = open_ports(serving.host, serving.port, count, folder / PORT_FILE)
        for listener in listeners:
            held.enter_context(listener)
        bound, port, *_ = listeners[0].getsockname()
        if serving.public_address is not None:
            FarInvitation(folder).move_to(serving.public_address)
        site = Site(
            bound,
            port,
            serving.encrypted,
            serving.host,
            serving.certified,
            takes_far_guests=serving is not PRIVATELY,
        )
        settings = GatewaySettings(
            folder=folder,
            language=words.language,
            site=site,
            server=server,
            knows_password=knows_password,
            certificate=serving.certificate,
            owner=owner,
            **more_settings,
        )
        return OwnGateway(settings, listeners, held.pop_all())
