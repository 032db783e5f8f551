"""The server's settings: its defaults, changed by a file, changed in turn by flags."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from carioca_engine.refusal import Refusal
from carioca_engine.spelling import bare, nearest, quoted
from carioca_protocol.wire.terms import DEFAULT_PORT
from carioca_server.limits import Limits

CONFIG_FILE = "server.toml"
MAX_FILE_BYTES = 32 * 1024
MAX_PASSWORD = 200
_UNTYPABLE = re.compile(r"[\0-\x1f\ud800-\udfff]")

Settings = TypeVar("Settings", bound=Struct)


class Config(Struct, frozen=True, kw_only=True):
    host: Annotated[str, Meta(max_length=255)] = ""  # every interface
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    bot_delay: Annotated[float, Meta(ge=0, le=60)] = 0.6
    password: str = ""
    advertise: bool = True
    limits: Limits = Limits()


def read_config(path: Path) -> Config:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Refusal("config_too_large", where=str(path), kilobytes=MAX_FILE_BYTES // 1024)
    try:
        written = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("config_not_utf8", where=str(path)) from None
    except (ValueError, RecursionError) as error:
        raise Refusal("config_unreadable", where=str(path), reason=str(error)) from None
    return changed(Config(), written, str(path))


def changed(base: Settings, written: Mapping[str, object], where: str) -> Settings:
    """`base` with the written settings, whose keys may be in any case. Unknown ones are refused."""
    fields = {bare(field.name): field for field in msgspec.structs.fields(base)}
    changes: dict[str, object] = {}
    for key, value in written.items():
        field = fields.get(bare(key))
        if field is None:
            raise _unknown_key(base, key, where)
        if field.name in changes:
            raise Refusal("config_key_twice", where=where, key=key)
        usual = getattr(base, field.name)
        if isinstance(usual, Struct) and isinstance(value, dict):
            changes[field.name] = changed(usual, value, where)
            continue
        if field.name == "password":
            changes[field.name] = _password(value, where)
            continue
        try:
            changes[field.name] = msgspec.convert(value, field.type, strict=False)
        except msgspec.ValidationError:
            if isinstance(usual, Struct):
                raise Refusal("config_not_a_section", where=where, key=field.name) from None
            example = msgspec.json.encode(field.default).decode()
            raise Refusal(
                "config_bad_value", where=where, key=key, text=quoted(str(value)), example=example
            ) from None
    return msgspec.structs.replace(base, **changes)


def _unknown_key(base: Struct, key: str, where: str) -> Refusal:
    meant = nearest(key, (*Config.__struct_fields__, *Limits.__struct_fields__))
    if meant in base.__struct_fields__ or bare(meant) != bare(key):
        return Refusal("config_unknown_key", where=where, key=quoted(key), nearest=meant)
    code = "config_above_limits" if isinstance(base, Limits) else "config_under_limits"
    return Refusal(code, where=where, key=key)


def _password(value: object, where: str) -> str:
    """Its refusal, unlike the others, does not repeat the value."""
    if not isinstance(value, str) or len(value) > MAX_PASSWORD or _UNTYPABLE.search(value):
        raise Refusal("config_bad_password", where=where, longest=MAX_PASSWORD)
    return unicodedata.normalize("NFKC", value)
