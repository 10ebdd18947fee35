"""The release gate."""

from dataclasses import dataclass, field

from ._bridge import Json, PathLike, ask, options_of, shaped
from .engine import Agent


@dataclass(frozen=True)
class GateResult:
    """It is true only if `checkpoint gate` would exit with 0."""

    verdict: str
    """SHIP, BLOCK, CONDITIONAL, INCONCLUSIVE or ERROR."""
    exit_code: int
    gate_id: str
    scenarios: list[Json] = field(repr=False)
    errors: list[str]
    notes: list[str]
    raw: Json = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.exit_code == 0


def gate(
    target: PathLike | None = None,
    agent: Agent | None = None,
    *,
    runs: int | None = None,
    pass_threshold: float | None = None,
    concurrency: int | None = None,
    baseline: bool | None = None,
    certificate: PathLike | None = None,
) -> GateResult:
    """Runs every scenario many times. What is not given comes from checkpoint.toml."""
    options = options_of(
        target=target,
        agent=agent and agent.to_json(),
        runs=runs,
        pass_threshold=pass_threshold,
        concurrency=concurrency,
        baseline=baseline,
        certificate=certificate,
    )
    raw = ask("gate", options)
    return shaped(GateResult, raw, raw=raw)
