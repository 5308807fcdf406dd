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
    if "$ref" in part:
        part = spec["components"]["responses"][part["$ref"].split("/")[-1]]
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
for name, response in spec["components"]["responses"].items():
    assert not errors(content(response)["schema"], content(response)["example"]), name
for name, schema in spec["components"]["schemas"].items():
    assert not any(errors(schema, example) for example in schema.get("examples", [])), name

assert len(examples) > 30
for path, body in examples:
    assert not errors(content(operation(path)["requestBody"])["schema"], body), body
    reply = service.post(path, json=body)
    faults = errors(content(operation(path)["responses"][str(reply.status_code)])["schema"], reply.json())
    assert not faults, (body, faults)

BOARD = {"board": ["00", "00"]}
OFF_THE_SCHEMA = [
    ("check", BOARD | {"presses": [{"row": 0, "col": 0, "time": 1}]}),
    ("solve", BOARD | {"buttons": []}),
    ("solve", BOARD | {"locked": [{"row": 0, "col": 0, "times": 1}]}),
    ("solve", BOARD | {"states": 1}),
    ("compare", BOARD | {"wrap": True}),
]
# These have the right types, and only the descriptions rule them out.
OFF_THE_DESCRIPTION = [
    *(("check", BOARD | {"presses": [press]}) for press in [{}, {"row": 0}, {"row": 0, "col": 0, "button": 0}]),
    ("solve", {"board": []}),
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
for route, body in OFF_THE_SCHEMA + OFF_THE_DESCRIPTION:
    assert service.post(f"/v1/{route}", json=body).status_code == 422, body
for route, body in OFF_THE_SCHEMA:
    assert errors(content(operation(f"/v1/{route}")["requestBody"])["schema"], body), body
print(f"{len(examples)} examples fit the spec, and {len(OFF_THE_SCHEMA)} refusals do not.")
