class CheckpointError(RuntimeError):
    """Bad input or broken plumbing. It says nothing about the agent."""

    def __init__(self, message: str, code: str = "setup") -> None:
        super().__init__(message)
        self.code = code


class SandboxError(CheckpointError):
    """A sandbox could not start, or could not do what it was asked."""
