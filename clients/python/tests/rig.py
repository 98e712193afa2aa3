"""A real server for each test, and the means to drive clients against it."""

import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import throng

LIBRARY = Path(__file__).resolve().parent.parent
REPOSITORY = LIBRARY.parent.parent
PROGRAM = Path(os.environ.get("THRONG_PROGRAM", REPOSITORY / "build" / "throng")).resolve()

# Only a test that is going to fail waits for this long.
LIMIT_S = 30

YARD = "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3\nf 1 3 4\n"
WORLD = """\
seed: 5
tick_rate: 100
map: {file: yard.obj}
factions: {players: {}}
layers: {scent: {reach: 8, half_life: 1e9}}
archetypes:
  rabbit: {brain: roamer, vars: {roam_radius: 8}}
  ox: {hp: 100}
spawns:
  - {archetype: ox, key: ox, at: [15, 0, 15]}
  - {archetype: rabbit, at: [0, 0, 0], radius: 12, count: 20}
"""


def spawn(key, x=0, **command):
    return {"spawn": {"key": key, "archetype": "ox", "position": {"x": x}}, **command}


def place(key, x, z=0):
    return {"setActor": {"key": key, "faction": "players", "position": {"x": x, "z": z}}}


def step(client, ticks=1):
    reply = client.request({"step": {"ticks": ticks}}).wait(LIMIT_S)
    assert not reply.refusal, reply.refusal
    return reply.tick


def poll_until(condition, *clients):
    end = time.monotonic() + LIMIT_S
    while not condition():
        assert time.monotonic() < end, "the condition was never met"
        if not clients:
            time.sleep(0.01)
        for client in clients:
            client.poll(0.002)


def sync(client):
    """Returns once the server has read all that the client had to send."""
    client.request({"sight": {"from": {}, "to": {}}}).wait(LIMIT_S)


class Server:
    def __init__(self, folder, flags):
        self._folder = folder
        self._flags = flags
        self.start()

    def start(self):
        """Each start takes a new port."""
        environment = {k: v for k, v in os.environ.items() if not k.startswith("THRONG_")}
        environment["THRONG_CACHE"] = str(self._folder / "cache")
        log = self._folder / "server.log"
        with log.open("a") as stderr:
            self._process = subprocess.Popen(
                [PROGRAM, "serve", self._folder / "world.yaml", "--listen", "127.0.0.1:0",
                 "--http", "127.0.0.1:0", "--threads", "1", *self._flags],
                stdout=subprocess.PIPE, stderr=stderr, env=environment, text=True)
        for line in self._process.stdout:
            if line.startswith("listening on "):
                self.address = line.split()[2]
                return
        self.kill()
        raise AssertionError(f"the server did not start:\n{log.read_text()}")

    def terminate(self):
        """Asks it to stop, which has a worker drain. It does not wait."""
        self._process.terminate()

    @property
    def exit_code(self):
        """None while it runs."""
        return self._process.poll()

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()


class ServerTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "yard.obj").write_text(YARD)
        (self.folder / "world.yaml").write_text(WORLD)

    def serve(self, *flags, clock="stepped"):
        server = Server(self.folder, ["--clock", clock, *flags])
        self.addCleanup(server.kill)
        return server

    def connect(self, target, **options):
        client = throng.Client(target.address, **options)
        self.addCleanup(client.close)
        return client
