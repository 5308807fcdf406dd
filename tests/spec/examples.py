"""Holds the examples in the docs and in the spec, and some requests that are refused, to the spec's schemas."""

import json
import re
import sys
from pathlib import Path

import httpx
from jsonschema import Draft202012Validator

ROOT, service = Path(__file__).parents[2], httpx.Client(base_url=sys.argv[1])
spec = service.get("/openapi.json").json()


def errors(schema, value):
    validator = Draft202012Validator({**schema, "components": spec["components"]})
    return [error.message for error in validator.iter_errors(value)]


def content(part):
    return next(iter(part["content"].values()))


def operation(path):
    return spec["paths"][path.split("?")[0]]["post"]


examples = []
for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
    shown = re.findall(r"curl -d '(\{[^']*)' '?localhost:8080(/[^\s']*)", page.read_text())
    examples += [(path, json.loads(body)) for body, path in shown]
for path in (path for path, item in spec["paths"].items() if "post" in item):
    body = content(operation(path)["requestBody"])
    examples += [(path, example["value"]) for example in body.get("examples", {}).values()]
    examples += [(path, body["example"])] if "example" in body else []
    for status, response in operation(path)["responses"].items():
        example = content(response).get("example")
        assert status == "200" or (str(example["status"]), errors(content(response)["schema"], example)) == (status, [])
for name, schema in spec["components"]["schemas"].items():
    assert not any(errors(schema, example) for example in schema.get("examples", [])), name

assert len(examples) > 30
for path, body in examples:
    assert not errors(content(operation(path)["requestBody"])["schema"], body), body
    reply = service.post(path, json=body)
    faults = errors(content(operation(path)["responses"][str(reply.status_code)])["schema"], reply.json())
    assert not faults, (body, faults)

BOARD = {"board": ["00", "00"]}
REFUSED = [
    *(("check", BOARD | {"presses": [press]}) for press in [{}, {"row": 0}, {"row": 0, "col": 0, "button": 0}]),
    ("check", BOARD | {"presses": [{"row": 0, "col": 0, "time": 1}]}),
    ("solve", {"board": []}),
    ("solve", BOARD | {"buttons": []}),
    ("solve", BOARD | {"locked": [{"row": 0, "col": 0, "times": 1}]}),
    ("solve", BOARD | {"buttons": [[0]], "wrap": True}),
    ("solve", BOARD | {"masks": ["10x0"]}),
    ("solve", BOARD | {"edges": [[0]]}),
    ("solve", BOARD | {"pattern": "cross"}),
    ("solve", BOARD | {"pattern": [[0, 0, 0]]}),
    ("solve", BOARD | {"symbols": "0"}),
    ("solve", BOARD | {"first": "lit"}),
    ("solve", BOARD | {"mode": "lit", "solutions": 0}),
    ("generate", {"min_moves": 1}),
    ("generate", {"shape": "00", "rows": 1}),
    ("analyze", {"boards": ["00"], "seed": 1}),
]
for route, body in REFUSED:
    assert service.post(f"/v1/{route}", json=body).status_code == 422, body
    assert errors(content(operation(f"/v1/{route}")["requestBody"])["schema"], body), body
print(f"{len(examples)} examples fit the spec, and {len(REFUSED)} refusals do not.")
