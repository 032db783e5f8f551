"""The server's key, and the self-signed certificate that carries it into TLS."""

import datetime
import ssl
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding

from carioca_protocol.keys import SigningKey
from carioca_protocol.system.home import write_privately
from carioca_protocol.system.key_files import stored_key
from carioca_protocol.wire.terms import KEY_EXCHANGE

KEY_FILE = "server-key.pem"


class Credentials(NamedTuple):
    key: SigningKey
    certificate: bytes
    tls: ssl.SSLContext


def load_credentials(folder: Path) -> Credentials:
    """Clients pin the key, so the certificate is only a wrapper, made afresh at each start."""
    key = stored_key(folder / KEY_FILE)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "carioca")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(1)
        .not_valid_before(datetime.datetime(2000, 1, 1))
        .not_valid_after(datetime.datetime(9999, 12, 31))
        .sign(key, algorithm=None)  # Ed25519 takes no separate hash
    )
    path = folder / "certificate.pem"
    write_privately(path, certificate.public_bytes(Encoding.PEM))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.minimum_version = ssl.TLSVersion.TLSv1_3
    tls.num_tickets = 0
    with suppress(ssl.SSLError):  # OpenSSL 1.1 cannot be told, and prefers it anyway
        tls.set_ecdh_curve(KEY_EXCHANGE)
    tls.load_cert_chain(path, folder / KEY_FILE)
    return Credentials(key, certificate.public_bytes(Encoding.DER), tls)
