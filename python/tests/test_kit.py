import importlib
import json
import sys

import pytest
from checkpoint.twins import kit
from fastapi.testclient import TestClient

BILLING = """
from fastapi import FastAPI
from fastapi.responses import JSONResponse
from checkpoint.twins import kit

app = FastAPI()
STATE = {}

def authenticate(request):
    return None if "authorization" in request.headers else JSONResponse({"error": "who?"}, 401)

TWIN = kit.install(app, kit.Twin(
    name="billing", state=STATE, trace=[], knobs={"currency": "usd"}, public_paths=("/status*",),
    fresh_state=lambda: {"invoices": {}, "notes": [], "plan": "free", "_counters": {"invoice": 0}},
    authenticate=authenticate,
    on_response=lambda request, response: response.headers.update({"x-seen": request.url.path}),
    classify=lambda method, path, body: ("delete", "invoices") if path.endswith("/void") else None,
    error=lambda kind, status, message: JSONResponse({"problem": kind}, status),
))

@app.post("/v1/invoices")
def create(invoice: dict):
    STATE["_counters"]["invoice"] += 1
    STATE["invoices"][f"in_{STATE['_counters']['invoice']}"] = invoice
    return invoice

@app.get("/status")
def status():
    return "up"
"""
AUTH = {"authorization": "Bearer x"}


@pytest.fixture
def client(tmp_path, monkeypatch):
    (tmp_path / "billing.py").write_text(BILLING)
    seeds = tmp_path / "billing_seeds"
    seeds.mkdir()
    seed = {"state": {"invoices": {"in_0": {"total": 5}}}, "config": {"currency": "eur", "rate_limit": 3}}
    (seeds / "one.json").write_text(json.dumps(seed), encoding="utf-8-sig")
    (seeds / "broken.json").write_text("{")
    monkeypatch.syspath_prepend(tmp_path)
    sys.modules.pop("billing", None)
    with TestClient(importlib.import_module("billing").app) as client:
        yield client


def test_seeds_come_from_beside_the_module_and_views_from_the_state(client):
    assert client.get("/_seeds").json() == {"seeds": ["broken", "empty", "one"]}
    assert client.post("/_seed/one").json() == {"ok": True}
    client.post("/v1/invoices", json={"total": 7}, headers=AUTH)

    views = client.get("/_views").json()["collections"]
    assert list(views) == ["invoices", "notes"]
    assert views["invoices"]["items"] == [{"id": "in_0", "total": 5}, {"id": "in_1", "total": 7}]
    assert list(client.get("/_state").json()) == ["invoices", "notes", "plan"]
    assert client.get("/_config").json() == {"currency": "eur"}

    client.post("/_reset")
    assert client.get("/_state").json()["invoices"] == {}
    assert client.get("/_config").json() == {"currency": "usd"}


def test_calls_are_authenticated_and_traced_but_control_routes_are_not(client):
    assert client.post("/v1/invoices", json={}).status_code == 401
    assert client.get("/status").headers["x-seen"] == "/status"
    client.post("/v1/invoices/in_1/void", headers=AUTH)
    calls = [(call["op"], call["resource"], call["ok"]) for call in client.get("/_trace").json()]
    assert calls == [("create", "invoices", False), ("read", "status", True), ("delete", "invoices", False)]
    assert client.post("/_hook/error", json=["rate_limited", 429, "Slow."]).json() == {"problem": "rate_limited"}


@pytest.mark.parametrize(
    ("path", "body", "status", "error"),
    [
        ("/_seed/none", "", 404, 'no seed "none"'),
        ("/_seed/broken", "", 400, "broken.json  This is not valid JSON"),
        ("/_seed-file", "[]", 400, "must be a JSON object"),
        ("/_seed-file", '{"state": {}, "invoices": {}}', 400, "does not belong"),
        ("/_seed-file", '{"state": {}, "config": {"curency": 1}}', 400, 'no setting "curency"'),
        ("/_config", '{"rate_limit": 1}', 400, "checkpoint twins start billing"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(client, path, body, status, error):
    client.post("/_seed-file", json={"invoices": {"in_9": {}}})
    reply = client.post(path, content=body)
    assert (reply.status_code, reply.json()["ok"]) == (status, False)
    assert error in reply.json()["error"]
    assert client.get("/_state").json()["invoices"] == {"in_9": {}}


def test_an_app_with_no_framework_is_wrapped():
    twin = kit.Twin(name="log", state={"lines": []})

    async def app(scope, receive, send):
        twin.state["lines"].append(json.loads((await receive())["body"]))
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    client = TestClient(kit.wrap(app, twin))
    assert client.post("/lines", json={"text": "a"}).status_code == 204
    assert client.post("/_reset", headers={"origin": "http://page.test"}).status_code == 400
    assert client.get("/_views").json()["collections"]["lines"]["items"] == [{"id": 0, "text": "a"}]
    client.post("/_reset")
    assert twin.state["lines"] == []
