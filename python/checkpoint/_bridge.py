"""Finds the `checkpoint` command and talks to `checkpoint bridge`, a line of JSON each way."""

import contextlib
import dataclasses
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from .errors import CheckpointError

Json = dict[str, Any]
PathLike = str | os.PathLike[str]
Shape = TypeVar("Shape")

_PROTOCOL = 1
_HINT = "Install it from its repository (see docs/installing.md), or set CHECKPOINT_CLI to its path."


def _starting(program: str, *args: str) -> list[str]:
    if program.endswith((".js", ".mjs")):
        return [shutil.which("node") or "node", os.path.abspath(program), *args]
    return [os.path.abspath(found) if (found := shutil.which(program)) else program, *args]


def find_command(folder: Path) -> list[str]:
    """CHECKPOINT_CLI, else the nearest npm installation, else the one on PATH."""
    if given := os.environ.get("CHECKPOINT_CLI", "").strip():
        if os.path.isfile(given):
            return _starting(os.path.abspath(given))
        return _starting(*(word.strip('"') for word in shlex.split(given, posix=os.name != "nt")))
    for parent in (folder, *folder.parents):
        if (script := parent / "node_modules/checkpoint-agents/dist/checkpoint.js").is_file():
            return _starting(str(script))
    if shutil.which("checkpoint") is None:
        raise CheckpointError(f"The checkpoint command was not found. {_HINT}")
    return _starting("checkpoint")


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"A {type(value).__name__} cannot be sent to Checkpoint.")


def options_of(**given: object) -> Json:
    """In camelCase. What is None stays out, so that checkpoint.toml and the defaults decide it."""
    return {name[0] + name.title().replace("_", "")[1:]: value for name, value in given.items() if value is not None}


def shaped(shape: type[Shape], document: Json, **more: object) -> Shape:
    """A dataclass from the keys that it has fields for. Later versions may add keys."""
    names = {field.name for field in dataclasses.fields(shape)}  # type: ignore[arg-type]
    return shape(**{name: value for name, value in {**document, **more}.items() if name in names})


class Bridge:
    """One Node process. It ends, with its agents and twins, when its input closes, as it does if we are killed."""

    def __init__(self, cwd: PathLike | None = None, error: type[CheckpointError] = CheckpointError) -> None:
        command = find_command(Path(cwd or ".").resolve())
        self._error = error
        self._turn = threading.Lock()
        self._stderr = tempfile.TemporaryFile()
        try:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(
                [*command, "bridge"], cwd=cwd, stdin=pipe, stdout=pipe, stderr=self._stderr
            )
        except OSError as cause:
            self._stderr.close()
            raise error(f"{command[0]} could not be started: {cause.strerror}. {_HINT}") from None
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout

    def call(self, method: str, *args: object, on_output: Callable[[str, str], None] | None = None) -> Any:
        request = json.dumps({"protocol": _PROTOCOL, "method": method, "args": args}, default=_plain, allow_nan=False)
        with self._turn:
            if self._requests.closed:
                raise self._error("Checkpoint has been stopped.")
            try:
                reply = self._exchange(request, on_output)
            except BaseException:
                # The reply is still to come, and would be taken for that of the next call.
                self.close()
                raise
        if "error" in reply:
            raise self._error(reply["error"]["message"], reply["error"]["code"])
        return reply["result"]

    def _exchange(self, request: str, on_output: Callable[[str, str], None] | None) -> Json:
        with contextlib.suppress(OSError):
            self._requests.write(f"{request}\n".encode())
            self._requests.flush()
        for line in self._replies:
            # A launcher such as npx may print lines of its own.
            if not line.startswith(b'{"'):
                continue
            message: Json = json.loads(line)
            if "output" not in message:
                return message
            if on_output:
                on_output(*message["output"])
        self._stderr.seek(0)
        said = self._stderr.read().decode(errors="replace").strip()[-2000:]
        raise self._error(f"The checkpoint command ended without an answer. {said or _HINT}")

    def close(self) -> None:
        # A forked process may hold the pipe open, so the end is also said with an empty line.
        with contextlib.suppress(OSError, ValueError), self._requests:
            self._requests.write(b"\n")
        self._replies.close()
        try:
            self._process.wait(30)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._stderr.close()


def ask(
    method: str, *args: object, cwd: PathLike | None = None, on_output: Callable[[str, str], None] | None = None
) -> Any:
    """Makes one call in a new process, which sees the working directory and the environment as they are now."""
    with contextlib.closing(Bridge(cwd)) as bridge:
        return bridge.call(method, *args, on_output=on_output)
