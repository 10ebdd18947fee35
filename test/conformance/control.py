"""For conformance scripts: resets a twin and reads what criteria would see, through its control routes."""

import json
import os
import urllib.request


class Control:
    def __init__(self, twin):
        self.base = os.environ[f"CHECKPOINT_{twin.upper().replace('-', '_')}_URL"]

    def _send(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        with urllib.request.urlopen(self.base + path, data) as reply:
            return json.load(reply)

    def seed(self, seed):
        """Starts again from a named seed, or from the content of a seed file."""
        return self._send(f"/_seed/{seed}", {}) if isinstance(seed, str) else self._send("/_seed-file", seed)

    def faults(self, config):
        return self._send("/_config", config)

    def items(self, collection):
        return self._send("/_views")["collections"][collection]["items"]

    def changes(self):
        return self._send("/_changes")

    def trace(self):
        return self._send("/_trace")
