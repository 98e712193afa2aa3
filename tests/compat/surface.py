"""Lists the names that a user's program may depend on, a line for each."""

import inspect
import json
import re

import yaml

from stage import ROOT
from usage import helps

#: What the commands below need besides a release's own files.
PREPARATION = """
throng run world/world.yaml --ticks 30 --inputs world/inputs.jsonl --record now.log
throng run world/world.yaml --ticks 30 --record unled.log
cp -r world frail && sed -i '/wolf:/s/hp: 100/hp: 10/' frail/world.yaml
"""
FAILING = """world: world/world.yaml
scenarios:
  it fails: {expect: [{at: 1, npc: rex, alive: false}]}
"""
#: Run in a release's folder.
PRINTS_JSON = [
    "throng run world/world.yaml --ticks 60 --inputs world/inputs.jsonl --json",
    "throng run world/world.yaml --ticks 1 --trace trace.jsonl >&2 && cat trace.jsonl",
    "throng bake world/level.obj -o again.nav --json",
    "throng path world/level.nav --from 0,0,0 --to 9,0,9 --json",
    "throng check world/world.yaml --json",
    "throng test world --json",
    "throng test failing.test.yaml --json || test $? = 1",
    "throng init fresh --json",
    "throng replay info run.log --json",
    "throng replay verify now.log --json",
    "throng replay diff now.log unled.log --json || test $? = 1",
    "throng replay fork now.log --world frail/world.yaml --json",
    "throng replay cut now.log -o cut.log --test cut.test.yaml --expect 'never: {event: died}' "
    "--json",
    "throng replay export run.log --events e.csv --trace t.csv --inputs i.jsonl --json",
    "throng replay find run.log --where engaged --json",
    "throng replay inspect run.log --key rex --json",
    "throng replay why run.log --key rex --json",
    "throng bots --count 1 --seconds 1 --json",
    "throng watch --updates 1 --json",
    """throng ctl '{"clock": {}}' --json""",
]
#: What is under these follows the rules.
UNPROMISED = {"fields", "caveats", "states", "values"}


def paths_in(value, prefix=""):
    if isinstance(value, list):
        return {path for item in value for path in paths_in(item, prefix)}
    if not isinstance(value, dict):
        return set()
    return {prefix + name for name in value} | {
        path for name, item in value.items() if name not in UNPROMISED
        for path in paths_in(item, f"{prefix}{name}.")}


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
    stage.run(PREPARATION)
    stage.write("failing.test.yaml", FAILING)
    for command in PRINTS_JSON:
        printed = [json.loads(line) for line in stage.run(f"({command}) 2>/dev/null").splitlines()]
        words = re.match(r"throng (replay )?\w+", command)[0]
        yield from (f"{words} prints {path}" for path in paths_in(printed))
    for kind in "trace", "events":
        stage.run(f"throng replay export run.log --{kind} {kind}.csv")
        columns = stage.run(f"head -n 1 {kind}.csv").strip("\ufeff\r\n").split(",")
        yield from (f"column {place} of {kind} is {name}" for place, name in enumerate(columns))
    yield from (f"metric {name}" for name in re.findall(r"# TYPE (.*)", stage.metrics()))


def of_content(stage):
    schema = json.loads(stage.run("throng describe schema"))
    for title, part in {**schema.pop("definitions"), "world": schema}.items():
        if title not in ("node", "weighted_node", "included_file"):
            yield from (f"content {title}: {key}" for key in keys_in(part))
    reference = stage.run("throng describe reference")
    yield from (f"reference {name}" for name in re.findall(r"^\| `([\w.]+)", reference, re.M))


def of_python():
    import throng
    for name in throng.__all__:
        yield f"python {name}"
        owner = getattr(throng, name)
        if not inspect.isclass(owner):
            continue
        for base in owner.__mro__:
            if not base.__module__.startswith("throng"):
                continue
            yield from (f"python {name}.{member}" for member in
                        re.findall(r"self\.([a-z]\w+): ", inspect.getsource(base)))
            for member, value in vars(base).items():
                if member.startswith("_") and member != "__init__":
                    continue
                yield f"python {name}.{member}"
                if inspect.isfunction(value):
                    yield from (f"python {name}.{member}({argument})"
                                for argument in list(inspect.signature(value).parameters)[1:])


def of_typescript():
    folder = ROOT / "clients/typescript/src"
    index = (folder / "index.ts").read_text()
    for names, module in re.findall(r'export (?:type )?\{(.*?)\} from "(.*?)\.js"', index, re.S):
        text = "" if "generated" in module else (folder / f"{module}.ts").read_text()
        for name in re.findall(r"\w+", names):
            yield f"typescript {name}"
            for body in re.findall(rf"^export \w+ {name}\b[^;]*?\{{$(.*?)^\}}", text, re.S | re.M):
                yield from (f"typescript {name}.{member}" for member in
                            re.findall(r"^  (?:get |async |readonly )?(\w+)[(<?:]", body, re.M))


def of_cpp():
    for header in (ROOT / "clients/cpp/include/throng").iterdir():
        text = re.sub(r"//.*|.*operator.*| noexcept", "", header.read_text())
        for name, body in re.findall(r"^(?:class|struct) (\w+)[^;]*?\{$(.*?)^(?: private:|\})",
                                     text, re.S | re.M):
            declarations = re.findall(r"^  \S.*", re.sub(r"<.*>", "", body), re.M)
            yield from (f"c++ {name}::{member[1]}" for line in declarations
                        if (member := re.search(r"(\w+)(?:[({;,]| =)", line)))


def of_deployment():
    """A lone server has no metrics or status of a cluster, so those are taken from the source."""
    values = yaml.safe_load((ROOT / "docker/chart/values.yaml").read_text())
    yield from (f"chart {path}" for path in paths_in(values))
    source = (ROOT / "server/net/metrics.cpp").read_text()
    yield from (f"metric in the source {name}" for name in re.findall(r'add\("(\w+)"', source))
    source = (ROOT / "server/cli/cluster.cpp").read_text()
    yield from (f"throng cluster status prints {name}"
                for name in re.findall(r'\.(?:text|count|flag|objects?)\("(\w+)"', source))


def surface(stage):
    """The stage has a copy of a release's folder, and a server."""
    return {*of_program(stage), *of_content(stage), *of_python(), *of_typescript(), *of_cpp(),
            *of_deployment()}
