from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from .._bridge import Json, PathLike, options_of


@dataclass(frozen=True)
class Agent:
    """How to start or reach the agent. What is None comes from `[agent]` in checkpoint.toml."""

    command: str | Sequence[PathLike] | None = None
    url: str | None = None
    task_via: Literal["env", "arg", "stdin"] | None = None
    task_env: str | None = None
    task_arg: str | None = None
    cwd: PathLike | None = None
    env: Mapping[str, str] | None = None
    name: str | None = None
    timeout: float | None = None
    settle: float | None = None
    """Seconds with no call and no model request under way, after which work that follows a reply is over."""
    headers: Mapping[str, str] | None = field(default=None, repr=False)
    """For each request to `url`. `${NAME}` in a value stands for that environment variable."""
    keep: Sequence[PathLike] | None = None
    """Files and folders of the project that the agent really writes. All else that it writes there is discarded."""

    def __post_init__(self) -> None:
        if not (self.command or self.url):
            raise ValueError("Give an Agent a command or a url.")

    def to_json(self) -> Json:
        return options_of(**{**vars(self), "command": self.command or None})
