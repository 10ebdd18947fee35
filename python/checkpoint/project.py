"""What checkpoint.toml says."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ._bridge import Json, PathLike, ask
from .engine import Agent


@dataclass(frozen=True)
class Project:
    root: Path
    path: Path | None
    """Of checkpoint.toml, if there is one."""
    raw: Json = field(repr=False)

    @classmethod
    def load(cls, start: PathLike | None = None) -> "Project":
        raw = ask("project", cwd=start)
        return cls(Path(raw["root"]), raw["configPath"] and Path(raw["configPath"]), raw)

    def build_agent(self, command: str | None = None, **overrides: Any) -> Agent | None:
        """The project's agent, or None if neither it nor `command` says how to reach one."""
        written = self.raw["agent"]
        names = {"taskVia": "task_via", "taskEnv": "task_env", "taskArg": "task_arg"}
        settings = {names.get(name, name): value for name, value in written.items()}
        if command and settings.get("url"):
            settings.pop("headers", None)  # They go with the url that the command replaces.
        settings.update({"command": command, "url": None} if command else {}, **overrides)
        return Agent(**settings) if settings.get("command") or settings.get("url") else None

    def judge_model(self, flag: str | None = None) -> str:
        return flag or str(self.raw["model"])

    def scenario_paths(self) -> list[Path]:
        return [Path(target) for target in self.raw["scenarioTargets"]]
