"""An audit as JSON. docs/audit.md lists the keys."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import structs

from carioca_client.records.auditing.files import AuditedFile
from carioca_client.words.findings import finding_text
from carioca_client.words.wording import Words
from carioca_protocol.keys import fingerprint
from carioca_protocol.log.audit import Dealt, Incident
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import Seat

Fields = dict[str, Any]


@cache
def kind_name(kind: type) -> str:
    """`SeatVoted` as `seat_voted`."""
    return re.sub(r"\B([A-Z])", r"_\1", kind.__name__).lower()


def audit_fields(words: Words, file: AuditedFile, known: Mapping[str, str] | None = None) -> Fields:
    """With no `known` keys, it leaves out which this computer knows."""
    audit = file.audit
    fields: Fields = {
        "verdict": audit.verdict,
        "confirmed": audit.confirmed,
        "finding": None,
        "unconfirmed": [
            {"seat": seat, "name": holder.name, "hands": unconfirmed}
            for seat, holder, _, unconfirmed in audit.players
            if unconfirmed
        ],
    }
    if audit.finding:
        fields["finding"] = _finding(words, audit.finding, file) | {"signed": audit.fault_is_signed}
    if not (audit.header and audit.sheet):
        return fields

    def key(public: bytes | None) -> Fields:
        shown = fingerprint(public) if public else None
        return {"key": shown} | ({} if known is None else {"known": shown in known})

    return fields | {
        "game_id": audit.header.game_id.hex(),
        "table": audit.header.table,
        "started": audit.header.started,
        "rules": audit.header.rules.name,
        "server": key(audit.header.server_key),
        "players": [
            {
                "seat": seat,
                "name": holder.name,
                "bot": holder.bot,
                **key(holder.key),
                "browser": holder.key in audit.browsers,
                "hands": hands,
            }
            for seat, holder, hands, _ in audit.players
        ],
        "scores": [result.scores for result in audit.sheet.results],
        "totals": audit.sheet.totals,
        "winners": [share.seat for share in file.result.winners] if file.result else [],
        "cut_short": audit.cut_short,
        "deals": list(map(_deal, audit.deals)),
        "incidents": list(map(_incident, audit.incidents)),
        "unlisted_pauses": audit.unlisted_pauses,
        "alarms": [{"name": name, **_finding(words, alarm, file)} for name, alarm in file.alarms],
        "other_server": file.other_server and str(file.other_server),
    }


def _finding(words: Words, finding: Finding, file: AuditedFile) -> Fields:
    return {
        "code": finding.code,
        "hand": finding.hand,
        "move": finding.move,
        "details": finding.details,
        "cause": finding.cause and finding.cause.code,
        "text": finding_text(words, finding, file.names),
    }


def _deal(deal: Dealt) -> Fields:
    stand_ins = [each._asdict() | {"why": each.why.name.lower()} for each in deal.stand_ins]
    return deal._asdict() | {"stand_ins": stand_ins}


def _incident(incident: Incident) -> Fields:
    hand, moves, record, _, signed = incident
    told = {k: v.name if isinstance(v, Seat) else v for k, v in structs.asdict(record).items()}
    told.pop("consent", None)
    kind = kind_name(type(record))
    return {"hand": hand, "after_move": moves, "kind": kind, **told, "signed": signed}
