from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from .._bridge import PathLike, ask, options_of
from ..runner import RunResult
from ..scenario import Scenario
from .agent import Agent
from .sandbox import Egress, Faults, Isolation


@dataclass
class RunOptions:
    """What is None comes from the scenario, checkpoint.toml or the defaults."""

    judge_model: str | None = None
    timeout: float | None = None
    intercept: bool | None = None
    egress: Egress | None = None
    allow_hosts: Sequence[str] | None = None
    faults: Faults | None = None
    """Laid over the scenario's own."""
    read_only: bool | None = None
    evaluate: bool = True
    """False runs the agent and leaves the run unscored."""
    on_line: Callable[[str, str], None] | None = None
    """Gets "stdout" or "stderr", and each line that the agent prints."""
    seed: str | None = None
    rate_limit: int | None = None
    isolation: Isolation | None = None
    pass_threshold: float | None = None


class _Lines:
    def __init__(self, on_line: Callable[[str, str], None]) -> None:
        self._on_line = on_line
        self._unfinished: dict[str, str] = {}

    def add(self, stream: str, text: str) -> None:
        *lines, self._unfinished[stream] = (self._unfinished.get(stream, "") + text).split("\n")
        for line in lines:
            self._on_line(stream, line.removesuffix("\r"))

    def finish(self) -> None:
        for stream in [stream for stream, rest in self._unfinished.items() if rest]:
            self.add(stream, "\n")


def run_scenario(
    scenario: Scenario | PathLike, agent: Agent | None = None, *, options: RunOptions | None = None
) -> RunResult:
    """Runs the agent, by default the project's, once on fresh twins.

    What the agent does wrong is in the result. A scenario or an agent that cannot be run raises CheckpointError.
    """
    given: Mapping[str, object] = vars(options or RunOptions())
    lines = _Lines(options.on_line) if options and options.on_line else None
    request = options_of(
        **{**given, "judge_model": None, "on_line": None},
        model=given["judge_model"],
        agent=agent and agent.to_json(),
        stream_output=lines is not None,
    )
    sent = scenario.to_json() if isinstance(scenario, Scenario) else scenario
    raw = ask("run", sent, request, on_output=lines.add if lines else None)
    if lines:
        lines.finish()
    return RunResult.from_json(raw)
