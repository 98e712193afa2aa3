"""A real nats-server for each test, and real workers that run a world of zones on it."""

import os
import re
import shutil
import subprocess

import throng
from rig import LIMIT_S, ServerTest, poll_until

NATS_SERVER = shutil.which("nats-server", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")

OX_HP = 100000
FIELD = "v -60 0 -20\nv -60 0 20\nv 60 0 20\nv 60 0 -20\nf 1 2 3\nf 1 3 4\n"
# Both oxen are too far from the border to be mirrored.
WORLD = f"""\
tick_rate: 50
map: {{file: yard.obj}}
zones:
  areas: {{west: {{max_x: 0}}, east: {{min_x: 0}}}}
  mirror: 12
vars: {{alarm: false}}
factions: {{players: {{}}}}
archetypes:
  ox: {{brain: still, hp: {OX_HP}, speed: 12}}
brains:
  still: {{tree: stand}}
spawns:
  - {{archetype: ox, key: wes, at: [-40, 0, 0]}}
  - {{archetype: ox, key: eas, at: [40, 0, 0]}}
"""


def hit(**target):
    return {"damage": {"target": target, "amount": 1}}


class ClusterTest(ServerTest):
    def setUp(self):
        super().setUp()
        (self.folder / "yard.obj").write_text(FIELD)
        (self.folder / "world.yaml").write_text(WORLD)
        self._nats_url = None

    def worker(self, *flags, lease=LIMIT_S):
        """By default its lease is so long that a busy machine does not bring a failover about."""
        self._nats_url = self._nats_url or self._start_nats()
        return self.serve("--cluster", self._nats_url, "--nats-replicas", "1",
                          "--lease", str(lease), *flags, clock="free")

    def leader(self, zone, **options):
        """Returns once the worker has that zone."""
        worker = self.worker("--zone", zone, **options)
        with throng.Client(worker.address, zone=zone) as client:
            poll_until(lambda: client.welcome, client)
        return worker

    def await_workers(self, asked, *workers):
        """Returns once the map that `asked` gives out has them all."""
        def knows_them():
            charts = []
            with throng.Client(asked.address) as client:
                client.on_message = lambda message: charts.append(
                    message.welcome.zones if message.HasField("welcome") else message.refusal.zones)
                poll_until(lambda: charts, client)
            return {each.address for each in workers} <= {w.address for w in charts[0].workers}

        poll_until(knows_them)

    def join(self, target, **options):
        cluster = throng.Cluster(target.address, **{"name": "game", **options})
        self.addCleanup(cluster.close)
        return cluster

    def _start_nats(self):
        self.assertIsNotNone(NATS_SERVER, "these tests need nats-server; install it")
        log = self.folder / "nats.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [NATS_SERVER, "--jetstream", "--store_dir", self.folder / "nats",
                 "--addr", "127.0.0.1", "--port", "-1"], stdout=output, stderr=output)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        poll_until(lambda: "Server is ready" in log.read_text() or process.poll() is not None)
        found = re.search(r"client connections on (\S+)", log.read_text())
        self.assertIsNotNone(found, log.read_text())
        return f"nats://{found[1]}"
