"""Lists the names that a user's program may depend on, a line for each."""

import json
import re

from stage import ROOT
from usage import helps

#: Run in a release's folder.
PRINTS_JSON = [
    "throng run world/world.yaml --ticks 60 --inputs world/inputs.jsonl --json",
    "throng run world/world.yaml --ticks 1 --trace trace.jsonl >&2 && cat trace.jsonl",
    "throng bake world/level.obj -o again.nav --json",
    "throng path world/level.nav --from 0,0,0 --to 9,0,9 --json",
    "throng check world/world.yaml --json",
    "throng test world --json",
    "throng replay info run.log --json",
    "throng replay find run.log --where engaged --json",
    "throng replay inspect run.log --key rex --json",
    "throng replay why run.log --key rex --json",
    "throng watch --updates 1 --json",
    """throng ctl '{"clock": {}}' --json""",
]
#: What is under these follows the rules.
UNPROMISED = {"fields", "caveats", "states"}


def paths_in(value, prefix=""):
    if isinstance(value, list):
        return {path for item in value for path in paths_in(item, prefix)}
    if not isinstance(value, dict):
        return set()
    return {path for name, item in value.items() if name not in UNPROMISED
            for path in {prefix + name} | paths_in(item, f"{prefix}{name}.")}


def keys_in(schema):
    """Of a part of a JSON Schema: its keys, and the words that it offers."""
    if isinstance(schema, list):
        return {key for item in schema for key in keys_in(item)}
    if not isinstance(schema, dict):
        return set()
    return {*schema.get("properties", []), *map(str, schema.get("enum", [])),
            *keys_in(list(schema.values()))}


def of_program(stage):
    for command, text in helps(stage).items():
        for name in re.findall(r"(?<![\w-])--[a-z-]+|THRONG_\w+", text.partition("Example:")[0]):
            yield f"{command}: {name}"
    for command in PRINTS_JSON:
        printed = [json.loads(line) for line in stage.run(f"({command}) 2>/dev/null").splitlines()]
        words = re.match(r"throng (replay )?\w+", command)[0]
        yield from (f"{words} prints {path}" for path in paths_in(printed))
    yield from (f"metric {name}" for name in re.findall(r"# TYPE (.*)", stage.metrics()))


def of_content(stage):
    schema = json.loads(stage.run("throng describe schema"))
    for title, part in {**schema.pop("definitions"), "world": schema}.items():
        if title not in ("node", "weighted_node", "included_file"):
            yield from (f"content {title}: {key}" for key in keys_in(part))
    reference = stage.run("throng describe reference")
    yield from (f"reference {name}" for name in re.findall(r"^\| `([\w.]+)", reference, re.M))


def of_libraries():
    import throng
    for name in throng.__all__:
        yield f"python {name}"
        own = vars(getattr(throng, name)) if name != "v1" else {}
        yield from (f"python {name}.{member}" for member in own if not member.startswith("_"))
    index = (ROOT / "clients/typescript/src/index.ts").read_text()
    for names in re.findall(r"export (?:type )?\{(.*?)\}", index, re.S):
        yield from (f"typescript {name}" for name in re.findall(r"\w+", names))


def surface(stage):
    """The stage has a copy of a release's folder, and a server."""
    return {*of_program(stage), *of_content(stage), *of_libraries()}
