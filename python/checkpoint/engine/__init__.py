"""Agents, runs and sandboxes."""

from ..errors import SandboxError
from .agent import Agent
from .run import RunOptions, run_scenario
from .sandbox import Sandbox, TwinHandle, TwinSetup

__all__ = ["Agent", "RunOptions", "Sandbox", "SandboxError", "TwinHandle", "TwinSetup", "run_scenario"]
