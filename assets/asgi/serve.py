"""Serves a user's ASGI app as a twin: serve.py MODULE:ATTRIBUTE, with a secret on standard input."""

import hmac
import importlib
import importlib.util
import json
import os
import socket
import sys
import sysconfig
import traceback
from collections.abc import Awaitable, Callable, MutableMapping
from pathlib import Path
from typing import Any

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

SECRET_HEADER = b"x-checkpoint-secret"


class OpenedFiles:
    """Notes the code and the project's data that the app opens, so that Checkpoint can tell when they change."""

    def __init__(self, package: str) -> None:
        self.read: set[str] = set()
        self.written: set[str] = set()
        self.project = Path.cwd()
        self.standard_library = Path(sysconfig.get_path("stdlib"))
        spec = importlib.util.find_spec(package)
        self.own = {Path(place) for place in spec.submodule_search_locations or [spec.origin or ""]} if spec else set()

    def matters(self, file: Path) -> bool:
        places = {file, *file.parents}
        if self.own & places:
            return True
        if self.standard_library in places or {"site-packages", "dist-packages"} & set(file.parts):
            return False
        return file.suffix in (".py", ".pyc") or self.project in places

    def note(self, name: object, writes: bool) -> None:
        if not isinstance(name, (str, bytes, os.PathLike)):
            return
        file = Path(os.path.abspath(os.fsdecode(name)))
        if not self.matters(file):
            return
        if writes:
            self.written.add(str(file))
        elif file.parent.name == "__pycache__":
            # Python then reads the source, which is what can be watched: any import may rewrite the cache.
            raise FileNotFoundError(file)
        elif file.is_file():
            self.read.add(str(file))

    def audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            self.note(args[0], bool(args[2] & (os.O_WRONLY | os.O_RDWR)))
        elif event in ("os.remove", "os.rename"):
            for name in args[:2]:
                self.note(name, True)


async def reply(send: Send, status: int, text: str, *headers: tuple[bytes, bytes]) -> None:
    await send({"type": "http.response.start", "status": status, "headers": list(headers)})
    await send({"type": "http.response.body", "body": text.encode()})


def guarded(app: App, secret: bytes, opened: OpenedFiles) -> App:
    """Answers only Checkpoint, so that an agent which finds the port cannot read or reset the state."""

    async def serve(scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        if not hmac.compare_digest(dict(scope["headers"]).get(SECRET_HEADER, b""), secret):
            return await reply(send, 404, "Not Found")
        if scope["path"] == "/_hook/opened-files":
            return await reply(send, 200, json.dumps({"read": sorted(opened.read), "written": list(opened.written)}))
        scope["headers"] = [header for header in scope["headers"] if header[0] != SECRET_HEADER]

        # Frameworks send a 500 and then raise, so the reply is held until it is known whether the app crashed.
        held: list[Message] = []

        async def hold(message: Message) -> None:
            held.append(message)

        try:
            await app(scope, receive, hold)
        except Exception as error:
            return await reply(
                send, 500, traceback.format_exception_only(error)[-1].strip(), (b"x-checkpoint-crash", b"1")
            )
        for message in held:
            await send(message)
        return None

    return serve


def main() -> None:
    import uvicorn

    secret = sys.stdin.read().encode()
    sys.path[0] = os.getcwd()
    module_name, _, attribute = sys.argv[1].partition(":")
    sys.pycache_prefix = None
    opened = OpenedFiles(module_name.partition(".")[0])
    sys.addaudithook(opened.audit)
    module = importlib.import_module(module_name)
    app: Any = module
    for name in attribute.split("."):
        app = getattr(app, name)

    listener = socket.create_server(("127.0.0.1", 0))

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                print(f"\n{secret.decode()}{json.dumps([listener.getsockname()[1], module.__file__])}", flush=True)

    config = uvicorn.Config(guarded(app, secret, opened), log_level="warning", ws="none", timeout_keep_alive=3600)
    Server(config).run(sockets=[listener])


if __name__ == "__main__":
    main()
