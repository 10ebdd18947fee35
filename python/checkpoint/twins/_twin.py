"""A twin's state: how it starts, how it is seeded, and how criteria see it."""

import copy
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

State = dict[str, Any]
Op = Literal["create", "read", "update", "delete", "other"]
FaultKind = Literal["unauthorized", "forbidden", "read_only", "rate_limited", "server_error", "injected"]

# A seed may hold these. Checkpoint reads them from the seed's file and applies them in front of the app.
FAULT_KEYS = frozenset(
    "latency_ms permissions_denied read_only rate_limit fail error_rate fault_seed strict_auth".split()
)
_OPS: dict[str, Op] = {"POST": "create", "PUT": "update", "PATCH": "update", "DELETE": "delete"}


class ConfigError(ValueError):
    """A seed or a setting that the twin cannot take."""


@dataclass
class View:
    """One collection, as criteria see it."""

    items: list[dict[str, Any]]
    key: str = "id"
    """The field that identifies an item."""
    tombstone: str | None = None
    """The field that turns truthy when an item is soft-deleted."""
    nouns: Sequence[str] = ()
    """Words for one item in English criteria."""
    fields: Sequence[str] | None = None
    """With these, a criterion that names any other field is an error."""


def default_views(state: State) -> dict[str, View]:
    """Each map or list of records whose name has no leading underscore. A map's key stands in for a missing id."""
    views = {}
    for name, held in state.items():
        records = held.values() if isinstance(held, dict) else held
        if name.startswith("_") or not isinstance(held, dict | list) or not all(isinstance(r, dict) for r in records):
            continue
        keyed = held.items() if isinstance(held, dict) else enumerate(held)
        views[name] = View([{"id": key, **record} for key, record in keyed])
    return views


def default_classify(method: str, path: str) -> tuple[Op, str]:
    """The verb gives the meaning, and the last word of the path gives the resource."""
    words = [segment for segment in path.split("/") if re.fullmatch(r"[A-Za-z][A-Za-z_-]*", segment)]
    return _OPS.get(method.upper(), "read"), words[-1] if words else ""


def _require_object(value: object, subject: str) -> State:
    if not isinstance(value, dict):
        raise ConfigError(f"{subject} must be a JSON object.")
    return value


@dataclass
class Twin:
    """`state` and `trace` are changed in place, so handlers can keep a reference to them."""

    name: str
    state: State = field(default_factory=dict)
    trace: list[dict[str, Any]] = field(default_factory=list)
    fresh_state: Callable[[], State] | None = None
    """The empty state. By default, `state` as it was given."""
    seeds_dir: Path | None = None
    """By default `<module>_seeds`, beside the module that installs the twin."""
    error: Callable[[FaultKind, int, str], Any] | None = None
    """Gives the response for an injected fault, in the service's own shape."""
    authenticate: Callable[[Any], Any] | None = None
    """Takes a Starlette request, and gives a response that refuses it, or None."""
    public_paths: Sequence[str] = ()
    """Shell patterns of the paths that `authenticate` is not asked about."""
    on_response: Callable[[Any, Any], None] | None = None
    """Takes the Starlette request and response, to add headers."""
    after_seed: Callable[[State], None] | None = None
    views: Callable[[State], Mapping[str, View]] | None = None
    classify: Callable[[str, str, Any], tuple[Op, str] | None] | None = None
    """From method, path and body to a call's `op` and `resource`, where the verb would mislead."""
    failed: Callable[[int, Any], bool] | None = None
    """From status and body to whether a call failed, where the status would mislead."""
    knobs: Mapping[str, Any] = field(default_factory=dict)
    """Settings of the twin's own, with their defaults."""
    config: State = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self._given = copy.deepcopy(self.state)

    def _empty(self) -> State:
        return copy.deepcopy(self.fresh_state() if self.fresh_state else self._given)

    def _settings(self, given: object, others: frozenset[str] = frozenset()) -> State:
        settings = _require_object(given, "config")
        for key in settings.keys() - self.knobs.keys() - others:
            if key in FAULT_KEYS:
                raise ConfigError(f"Checkpoint injects {key}. Run the app with `checkpoint twins start {self.name}`.")
            raise ConfigError(f'The {self.name} twin has no setting "{key}".')
        return {key: value for key, value in settings.items() if key in self.knobs}

    def reset(self) -> None:
        empty = self._empty()
        self.trace.clear()
        self.config.clear()
        self.config.update(copy.deepcopy(dict(self.knobs)))
        self.state.clear()
        self.state.update(empty, _config=self.config)

    def configure(self, settings: object) -> State:
        self.config.update(self._settings(settings))
        return self.config

    def load_seed(self, seed: object) -> None:
        """Starts again from `{"state", "config"}` or bare state. A seed that is refused changes nothing."""
        document = _require_object(seed, "A seed")
        if not document.keys() & {"state", "config"}:
            document = {"state": document}
        for key in document.keys() - {"state", "config", "description"}:
            raise ConfigError(f'"{key}" does not belong at the top of this seed. Records go inside "state".')
        given = _require_object(document.get("state", {}), '"state"')
        settings = self._settings(document.get("config", {}), FAULT_KEYS)

        self.reset()
        for name, value in copy.deepcopy(given).items():
            if isinstance(value, dict) and isinstance(self.state.get(name), dict):
                self.state[name].update(value)
            else:
                self.state[name] = value
        self.config.update(settings)
        if self.after_seed:
            self.after_seed(self.state)

    def seed_files(self) -> dict[str, Path]:
        return {file.stem: file for file in sorted(Path(self.seeds_dir).glob("*.json"))} if self.seeds_dir else {}

    def seed_names(self) -> list[str]:
        return sorted({"empty", *self.seed_files()})

    def public_state(self) -> State:
        return {name: value for name, value in self.state.items() if not name.startswith("_")}

    def collection_views(self) -> Mapping[str, View]:
        return (self.views or default_views)(self.state)

    def classify_call(self, method: str, path: str, body: object) -> tuple[Op, str]:
        return (self.classify and self.classify(method, path, body)) or default_classify(method, path)

    def has_failed(self, status: int, body: object) -> bool:
        return self.failed(status, body) if self.failed else status >= 400
