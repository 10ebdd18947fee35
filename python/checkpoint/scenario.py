"""Scenario files, as the `checkpoint` command reads them."""

import os
from dataclasses import dataclass, field

from ._bridge import Json, PathLike, ask


@dataclass(frozen=True)
class Criterion:
    text: str
    kind: str
    """D for state, T for calls, P for judged."""
    must_pass: bool
    assertion: str | None
    """What follows `=>`."""


@dataclass(frozen=True)
class Scenario:
    title: str
    task: str
    criteria: tuple[Criterion, ...]
    twins: tuple[str, ...]
    tags: tuple[str, ...]
    source_path: str | None
    problems: tuple[Json, ...]
    """Each has a `message`, a place, and `fatal` if it keeps the scenario from running."""
    raw: Json = field(repr=False)

    @property
    def prompt(self) -> str:
        return self.task

    def to_json(self) -> Json:
        """Raises if it is a changed copy, since only what was parsed can be run."""
        if self != _scenario_of(self.raw):
            raise ValueError("A Scenario cannot be changed. Change its text, and parse() that.")
        return self.raw


def _scenario_of(raw: Json) -> Scenario:
    return Scenario(
        title=raw["title"],
        task=raw["task"],
        criteria=tuple(Criterion(c["text"], c["kind"], c["mustPass"], c["pinned"]) for c in raw["criteria"]),
        twins=tuple(raw["settings"]["twins"]),
        tags=tuple(raw["settings"]["tags"]),
        source_path=raw["path"],
        problems=tuple(raw["problems"]),
        raw=raw,
    )


def parse_file(path: PathLike) -> Scenario:
    os.stat(path)  # A missing file is Python's own FileNotFoundError.
    return _scenario_of(ask("parseFile", path))


def parse(text: str, source: PathLike | None = None) -> Scenario:
    """`source` is the path that its seed files and workspace are relative to."""
    return _scenario_of(ask("parse", text, source))


def check(*targets: PathLike) -> Json:
    """What `checkpoint check --json` prints."""
    report: Json = ask("check", targets)
    return report
