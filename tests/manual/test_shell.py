"""Runs the commands that the pages and the help show."""

import re
import struct
import unittest
import zlib

from pages import ROOT, blocks
from stage import BUILD, Stage, free_port
from usage import helps

#: They install the project or deploy it, which these checks do instead.
ELSEWHERE = {
    ("docs/install.md", ""): "./run deep install, image and chart",
    ("README.md", "./run test"): ".ci/run",
    ("cpp/README.md", "cmake --install"): "tests/clients/cpp.sh",
    ("python/README.md", "pip install"): "clients/python/tests",
    ("typescript/README.md", "npm pack"): "test_code.py",
}

WORLD = """
map: valley.obj
factions: {wild: {hostile: [players]}}
archetypes:
  wolf: {brain: wolf}
  bear: {}
  arrow: {body: projectile}
  warden: {faction: wild, brain: melee}
brains: {wolf: {states: {flee: {do: wander}}}}
zones: {areas: {west: {}}}
spawns:
  - {archetype: wolf, count: 3}
  - {archetype: warden, key: warden, at: [0, 0, 0]}
  - {archetype: bear, key: old-moss}
"""
RAID = """{"tick": 1, "spawn": {"archetype": "arrow", "position": {"y": 9}}}
{"tick": 590, "kill": {"target": {"key": "warden"}}}"""
SPAWN = '{"spawn": {"archetype": "bear", "position": {}}}'


def png_of_a_slope():
    def chunk(kind, body):
        checksum = struct.pack(">I", zlib.crc32(kind + body))
        return struct.pack(">I", len(body)) + kind + body + checksum

    rows = b"".join(b"\0" + bytes([row] * 16) for row in range(16))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 16, 16, 8, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def glb_of_a_road():
    text = (b'{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],'
            b'"materials":[{"name":"cobbles"},{"name":"water"},{"name":"asphalt"}],'
            b'"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":2},'
            b'{"attributes":{"POSITION":0},"material":0},'
            b'{"attributes":{"POSITION":1},"material":1}]}],'
            b'"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},'
            b'{"bufferView":0,"byteOffset":36,"componentType":5126,"count":3,"type":"VEC3"}],'
            b'"bufferViews":[{"buffer":0,"byteLength":72}],"buffers":[{"byteLength":72}]}')
    text += b" " * (-len(text) % 4)
    corners = struct.pack("<18f", 0, 0, 0, 0, 0, 20, 20, 0, 20, 0, 0, 0, 20, 0, 20, 20, 0, 0)
    return (struct.pack("<4sIII4s", b"glTF", 2, 100 + len(text), len(text), b"JSON") + text
            + struct.pack("<I4s", 72, b"BIN\0") + corners)


class Shell(Stage):
    """It has the files that the commands name."""

    def __init__(self):
        super().__init__()
        self.nats = f"nats://127.0.0.1:{free_port()}"
        for name in "valley.obj", "town.obj":
            self.copy("field.obj", name)
        for name in "world.yaml", "fixed.yaml":
            self.write(name, WORLD)
        self.write("raid.jsonl", RAID)
        self.write("commands.jsonl", SPAWN)
        (self.folder / "hills.png").write_bytes(png_of_a_slope())
        (self.folder / "town.glb").write_bytes(glb_of_a_road())
        self.run("throng run world.yaml --ticks 600 --inputs raid.jsonl --trace trace.jsonl "
                 "--record raid.log; mkdir logs build; throng init scenarios; "
                 "for name in before.log after.log logs/000001.log; do cp raid.log $name; done; "
                 f"ln -s '{BUILD}/throng' build/")
        self.variables["token"] = "t" * 32

    def adapted(self, line):
        """With this machine's ports, ticks for times of day, and an end to what has none."""
        line = re.sub(r"\s+# .*|, and in another terminal.*| &(?=\s|$)", "", line)
        line = re.sub(r"--listen \S+", "--listen 127.0.0.1:0", line)
        line = re.sub(r"--connect \S+", f"--connect {self.address}", line)
        line = line.replace("nats://127.0.0.1:4222", self.nats)
        line = line.replace("THRONG_TOKEN=...", "THRONG_TOKEN=$(sed -n 's/^admin //p' tokens)")
        line = re.sub(r"21:1(\d)(?::(\d\d))?", lambda time: str(
            2 * (60 * int(time[1]) + int(time[2] or 0))), line)
        if "throng watch" in line and "--updates" not in line:
            line += " --updates 1"
        if "throng bots" in line:
            line = re.sub(r" --seconds \d+", "", line) + " --seconds 1"
        return line

    def start_nats(self, command="nats-server -js"):
        self.start(f"{command} -a 127.0.0.1 -p {self.nats.rpartition(':')[2]} -sd nats", "is ready")

    def play(self, line):
        line = self.adapted(line)
        if line.startswith("nats-server"):
            self.start_nats(line)
        elif re.search(r"throng (replay )?serve", line):
            if "--cluster" not in line:
                self.stop_servers()
            self.serve(line)
            if "--cluster" in line:
                self.run("until throng ctl --zone west zones; do sleep 0.1; done")
        else:
            if self.address is None and re.search(r"throng (watch|ctl|bots)", line):
                self.serve("throng serve world.yaml")
            self.run(line)


def is_synopsis(block):
    return block.page == "docs/cli.md" and "{" not in block.text


class Commands(unittest.TestCase):
    def test_each_command_of_the_pages_succeeds(self):
        for block in blocks("sh"):
            if block.pick(ELSEWHERE) or is_synopsis(block):
                continue
            with self.subTest(block), Shell() as shell:
                if "build/demo/latest" in block.text:
                    shell.serve("throng serve --data build/demo/latest")
                for line in block.text.splitlines():
                    shell.play(line)

    def test_the_help_of_each_command_has_an_example_that_succeeds(self):
        with Stage() as stage:
            texts = helps(stage)
        self.assertIn("throng replay why", texts)
        for command, text in texts.items():
            with self.subTest(command), Shell() as shell:
                example = text.partition("Example:\n  ")[2].strip()
                self.assertTrue(example.startswith(command))
                if "nats://" in example:
                    shell.start_nats()
                    shell.play(f"throng serve world.yaml --cluster {shell.nats} --nats-replicas 1")
                shell.play(example)

    def test_each_use_of_the_run_script_is_one_that_it_offers(self):
        with Stage() as stage:
            offered = stage.run(f"'{ROOT}/run' help")
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
            for first, second in re.findall(r"\./run ([a-z]+)(?: ([a-z]+))?", page.read_text()):
                self.assertIn(f"./run {first}", offered, page)
                self.assertTrue(first != "deep" or f"\n    {second}" in offered, page)
