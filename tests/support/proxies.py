"""Real reverse proxies on loopback, set up as the manual says, with a certificate from a file."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.needs import needs_program

PATIENCE = 30
CADDYFILE = """\
{{
    admin off
    auto_https off
    servers {{
        protocols h1 h2
    }}
}}
https://127.0.0.1:{port} {{
    bind 127.0.0.1
    tls {certificate} {certificate}
    reverse_proxy 127.0.0.1:{behind}
}}
"""
# Buffering, the Host header and the version of HTTP are left as nginx has them by default.
NGINX_CONF = """\
daemon off;
master_process off;
pid {folder}/nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path {folder};
    proxy_temp_path {folder};
    fastcgi_temp_path {folder};
    uwsgi_temp_path {folder};
    scgi_temp_path {folder};
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {certificate};
        ssl_certificate_key {certificate};
        location / {{
            proxy_pass http://127.0.0.1:{behind};
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }}
    }}
}}
"""


def certificate_for_loopback(folder):
    """A file with the certificate and its key. Whoever trusts the file trusts the proxy."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "A test")])
    day = timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    signed = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    secret = key.private_bytes(pem, form, serialization.NoEncryption())
    (path := folder / "loopback.pem").write_bytes(signed.public_bytes(pem) + secret)
    return path


@contextmanager
def proxy(kind, folder, certificate, behind):
    """The port of a Caddy or an nginx that passes requests on to the port `behind`."""
    (folder := folder / kind).mkdir()
    reserved = _reserved_port()
    port = reserved.getsockname()[1]
    form = CADDYFILE if kind == "caddy" else NGINX_CONF
    settings = folder / "settings"
    settings.write_text(
        form.format(port=port, behind=behind, certificate=certificate, folder=folder)
    )
    if kind == "caddy":
        command = [needs_program("caddy"), "run", "--adapter", "caddyfile", "--config", settings]
    else:
        command = [needs_program("nginx", "/usr/sbin/nginx"), "-e", "stderr", "-c", settings]
    apart = os.environ | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (
        reserved,
        (folder / "log").open("w") as log,
        subprocess.Popen(command, env=apart, stdout=log, stderr=log) as process,
    ):
        try:
            deadline = time.monotonic() + PATIENCE
            while not _answers(port):
                assert process.poll() is None, (folder / "log").read_text()
                assert time.monotonic() < deadline
                time.sleep(0.02)
            yield port
        finally:
            process.kill()


def _reserved_port():
    """A socket that keeps the system from giving its port away, and lets a proxy listen on it."""
    reserved = socket.socket()
    reserved.bind(("127.0.0.1", 0))
    reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
    return reserved


def _answers(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
