"""Reading a request's JSON within bounds, and answering a refusal in JSON."""

import asyncio
from typing import Annotated, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, Response

from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal

Body = TypeVar("Body")
Typed = Annotated[str, msgspec.Meta(max_length=200)]
MOST_BODY_BYTES = 16 * 1024
BODY_SECONDS = 10

# For each refusal, its status and the short code by which the page knows what to do.
_ANSWERS = {
    "web_bad_request": (400, "bad_request"),
    "web_too_large": (413, "too_large"),
    "web_unknown": (401, "unknown"),
    "web_needs_password": (403, "password"),
    "web_wrong_password": (403, "password"),
    "web_link_used": (403, "link"),
    "web_no_log": (404, "no_log"),
    "web_log_partial": (404, "no_log"),
    "web_name_in_use": (409, "known_name"),
    "web_name_reserved": (409, "name"),
    "web_name_tidied": (400, "tidied"),
    "web_name_shortened": (400, "tidied"),
    "web_someone_else": (409, "someone_else"),
    "web_claim_waiting": (409, "waiting"),
    "web_claim_refused": (403, "claim"),
    "web_claim_lapsed": (403, "claim"),
    "web_disk_full": (507, "disk"),
    "web_stale": (409, "stale"),
    "web_busy": (429, "busy"),
    "web_guesses": (429, "busy"),
    "web_full": (429, "full"),
    "web_unreachable": (503, "unreachable"),
}


def address_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


async def read_body(request: Request, kind: type[Body]) -> Body:
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MOST_BODY_BYTES:
                    raise Refusal("web_too_large")
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError, TimeoutError, ClientDisconnect, msgspec.DecodeError):
        raise Refusal("web_bad_request") from None


def refusal_response(request: Request, words: Words, why: Refusal) -> Response:
    usual = (400, "name" if why.code.startswith("name_") else "refused")
    status, code = _ANSWERS.get(why.code, usual)
    # The rest of a body that was not read is not worth receiving.
    headers = {"connection": "close"} if code in ("too_large", "bad_request") else None
    if request.method == "GET":  # a link was followed, so a person reads this
        return Response(words.explain(why), status, media_type="text/plain")
    answer = {"code": code, "message": words.explain(why), "name": why.details.get("name")}
    return JSONResponse(answer, status, headers)
