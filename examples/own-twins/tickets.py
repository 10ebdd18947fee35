"""A ticket service as a bare ASGI app. One written with FastAPI, Starlette or Django works the same way."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

Message = dict[str, Any]

tickets: dict[str, Message] = {"1": {"id": 1, "subject": "We were billed twice", "status": "open"}}


def route(method: str, path: str, body: bytes) -> tuple[int, object]:
    if (method, path) == ("GET", "/_state"):
        return 200, {"tickets": tickets}
    if (method, path) == ("GET", "/tickets"):
        return 200, list(tickets.values())
    ticket = tickets.get(path.removeprefix("/tickets/"))
    if method == "PATCH" and ticket is not None:
        ticket.update(json.loads(body))
        return 200, ticket
    return 404, {"error": "Not found"}


async def app(
    scope: Message, receive: Callable[[], Awaitable[Message]], send: Callable[[Message], Awaitable[None]]
) -> None:
    if scope["type"] != "http":
        return
    body, more = b"", True
    while more:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body", False)
    status, reply = route(scope["method"], scope["path"], body)
    await send({"type": "http.response.start", "status": status, "headers": [(b"content-type", b"application/json")]})
    await send({"type": "http.response.body", "body": json.dumps(reply).encode()})
