"""Fills in the folder of a new release, which has only its `world` so far.

    cd tests/compat
    THRONG_BUILD=$PWD/../../build PYTHONPATH=../support /usr/bin/python3 record.py release-2
"""

import shutil
import sys
from pathlib import Path

from google.protobuf import text_format

from exchange import converse, framed, message_types
from releases import SERVE, staged
from stage import ROOT, find_python_library
from surface import surface

SAID = [
    "hello {protocol_version: 1 name: 'realm' session: 1}",
    "listen {after: 0}",
    """batch {number: 1
        commands {set_actor {key: 'p1' position {x: 3} hp: 500}}
        commands {damage {source {key: 'p1'} target {key: 'rex'} amount: 25}}
        commands {spawn {key: 'dolly' archetype: 'sheep' position {x: 9 z: 9}}}
        commands {order {npc {key: 'dolly'} move_to {x: 12 z: 9}}}
        commands {instance: 'den' create_instance {world: 'den'}}
        commands {despawn {key: 'nobody'}}}""",
    "request {id: 1 step {}}",
    "subscribe {everything: true stats: true encoding: ENCODING_PACKED}",
    *["request {id: 2 step {ticks: 10}}"] * 4,
    "request {id: 3 path {from {} to {x: 9}}}",
    "request {id: 4 nearest {point {y: 1}}}",
    "request {id: 5 why {entity {key: 'rex'}}}",
    "subscribe {everything: true}",
    "confirm {event: 2}",
    "batch {number: 2 commands {set_door {key: 'gate' open: false}}}",
    "request {id: 6 step {}}",
    "request {id: 7 inspect {entity {key: 'rex'}}}",
]


def record(release):
    if [path.name for path in release.iterdir()] != ["world"]:
        sys.exit(f"{release}: what a release has stored is never made again; begin another folder")
    with staged(release) as stage:
        stage.run(f"""protoc -I '{ROOT}/proto' -o schema.binpb '{ROOT}'/proto/throng/v1/*.proto
            throng bake world/level.obj -o world/level.nav
            throng run world/world.yaml --ticks 60 --inputs world/inputs.jsonl --record run.log \\
              --events events.jsonl --trace last.jsonl --trace-every 60""")
        ClientMessage = message_types(stage.folder)[0]
        said = [text_format.Parse(text, ClientMessage()).SerializeToString() for text in SAID]
        stage.serve(SERVE)
        heard = converse(stage.folder, stage.address, said)
        for name, bodies in ("client", said), ("server", heard):
            (stage.folder / f"{name}.frames").write_bytes(b"".join(map(framed, bodies)))
        stage.stop_servers()
        shutil.copytree(stage.folder, release, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("server-*.txt", "lock"))
        stage.serve("throng serve world/world.yaml")
        (release / "surface.txt").write_text("\n".join(sorted(surface(stage))) + "\n")


if __name__ == "__main__":
    find_python_library()
    record(Path(sys.argv[1]).resolve())
