import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .._bridge import Bridge, Json, PathLike, options_of
from ..errors import SandboxError

Egress = Literal["llm", "open", "none"]
Isolation = Literal["auto", "kernel", "landlock", "seatbelt", "proxy"]
Faults = Mapping[str, Mapping[str, Any]]
"""By twin, or "*" for all."""
Seed = str | Mapping[str, PathLike | Json]
"""By twin: a name, a file, or what such a file holds. A name on its own is for every twin that has that seed."""


@dataclass
class TwinSetup:
    seed: str | None = None
    seed_data: Json | None = None
    """What a seed file holds. It takes the place of `seed`."""
    config: Json = field(default_factory=dict)
    """Faults."""


@dataclass(frozen=True)
class TwinHandle:
    url: str
    mcp_url: str
    token: str
    token_env: list[str]
    url_env: str


class Sandbox:
    """Twins with no scenario around them, for a `with` block. What it tells of their state is by twin."""

    def __init__(
        self,
        twins: Sequence[str] | str = ("github",),
        intercept: bool | None = None,
        egress: Egress | None = None,
        allow_hosts: Sequence[str] | None = None,
        *,
        seed: Seed | None = None,
        faults: Faults | None = None,
        isolation: Isolation | None = None,
        control_routes: bool = True,
    ) -> None:
        self.twins = (twins,) if isinstance(twins, str) else tuple(twins)
        self.handles: dict[str, TwinHandle] = {}
        self.warnings: list[str] = []
        """What the machine or the settings leave unenforced."""
        self._bridge: Bridge | None = None
        self._options = options_of(
            twins=self.twins,
            intercept=intercept,
            egress=egress,
            allow_hosts=allow_hosts,
            seed=seed,
            faults=faults,
            isolation=isolation,
            control_routes=control_routes,
        )

    def __enter__(self) -> "Sandbox":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def started(self) -> bool:
        return self._bridge is not None

    def start(self) -> None:
        if self._bridge:
            return
        self._bridge = Bridge(error=SandboxError)
        try:
            started = self._bridge.call("startSandbox", self._options)
        except BaseException:
            self.stop()
            raise
        self.handles = {
            name: TwinHandle(twin["url"], twin["mcpUrl"], twin["token"], twin["tokenEnv"], twin["urlEnv"])
            for name, twin in started["twins"].items()
        }
        self.twins, self.warnings = tuple(self.handles), started["warnings"]

    def stop(self) -> None:
        if self._bridge:
            self._bridge.close()
        self._bridge = None

    def _call(self, *request: object) -> Any:
        if not self._bridge:
            raise SandboxError("This sandbox is not running. Use it in a `with` block, or call start().")
        return self._bridge.call("sandbox", *request)

    @property
    def urls(self) -> dict[str, str]:
        return {name: handle.url for name, handle in self.handles.items()}

    def twin_url(self, name: str) -> str:
        return str(self._call("twinUrl", name))

    def agent_env(self, base: Mapping[str, str] | None = None) -> dict[str, str]:
        """The whole environment for a child: `base`, by default ours, changed so that its calls reach the twins."""
        return dict(self._call("env", os.environ if base is None else base))

    def launch(self, argv: Sequence[PathLike]) -> list[str]:
        """What to start so that this command is confined by the sandbox's isolation."""
        return list(self._call("launch", argv))

    def state(self) -> dict[str, Json]:
        return dict(self._call("state"))

    def views(self) -> dict[str, Json]:
        return dict(self._call("views"))

    def changes(self) -> dict[str, list[Json]]:
        return dict(self._call("changes"))

    def trace(self) -> list[Json]:
        return list(self._call("trace"))

    def egress_events(self) -> list[Json]:
        return list(self._call("egress"))

    def gaps(self) -> list[Json]:
        return list(self._call("gaps"))

    def seed(self, seed: Seed) -> None:
        self._call("seed", seed)

    def faults(self, faults: Faults) -> None:
        self._call("faults", faults)

    def reset(self) -> None:
        """Goes back to the seeds and faults that the sandbox was made with."""
        self._call("reset")

    def prepare(self, setups: Mapping[str, TwinSetup] | None = None) -> None:
        """Resets, then gives each twin its seed and its faults."""
        self.reset()
        for name, setup in (setups or {}).items():
            seed = setup.seed if setup.seed_data is None else setup.seed_data
            if seed is not None:
                self.seed({name: seed})
            self.faults({name: setup.config})
