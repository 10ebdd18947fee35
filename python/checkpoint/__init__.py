"""Checks what an AI agent did, not what it says.

    result = run_scenario(parse_file("scenarios/refund.md"), Agent(command="python agent.py"))
    result.assert_passed()

The `checkpoint` command does all the work, scoring included. This package finds it and reads its JSON.
"""

from .engine import Agent, RunOptions, Sandbox, TwinHandle, TwinSetup, run_scenario
from .errors import CheckpointError, SandboxError
from .gating import GateResult, gate
from .project import Project
from .runner import CriterionResult, RunResult
from .scenario import Criterion, Scenario, check, parse, parse_file

__version__ = "0.2.0"

__all__ = [
    "Agent",
    "CheckpointError",
    "Criterion",
    "CriterionResult",
    "GateResult",
    "Project",
    "RunOptions",
    "RunResult",
    "Sandbox",
    "SandboxError",
    "Scenario",
    "TwinHandle",
    "TwinSetup",
    "check",
    "gate",
    "parse",
    "parse_file",
    "run_scenario",
]
