"""A scratch folder in which commands run as in a user's shell, and the servers that they start."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["THRONG_BUILD"])
EXAMPLES = ROOT / "navdata/examples"
LIMIT_S = 300


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def find_python_library():
    subprocess.run([sys.executable, ROOT / "clients/python/generate.py"], check=True)
    sys.path.insert(0, str(ROOT / "clients/python/src"))


class Stage:
    """No command reaches a default port: servers take free ones, and clients find the latest."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="throng-manual-"))
        self.variables = {name: value for name, value in os.environ.items()
                          if not name.startswith("THRONG_")}
        self.variables.update(PATH=f"{BUILD}:{os.environ['PATH']}:/usr/sbin",
                              THRONG_CACHE=str(BUILD / "test-cache"), THRONG_LISTEN="127.0.0.1:0")
        self.address = self.http = None
        self.servers = []

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        try:
            self.stop_servers()
        finally:
            for server in self.servers:
                server.kill()
                server.wait()
            shutil.rmtree(self.folder)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def copy(self, example, name):
        self.write(name, (EXAMPLES / example).read_text())

    def run(self, command):
        """Returns what it printed, on stdout and then on stderr."""
        done = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", command], cwd=self.folder,
                              env=self.variables, capture_output=True, text=True, timeout=LIMIT_S)
        told = done.stdout + done.stderr
        assert done.returncode == 0, f"{command}\nexits with {done.returncode}\n{told}"
        return told

    def start(self, command, ready):
        """Leaves it running, and returns the match of `ready` in what it prints."""
        log = self.folder / f"server-{len(self.servers)}.txt"
        with log.open("w") as out:
            server = subprocess.Popen(["bash", "-c", f"exec env {command}"], cwd=self.folder,
                                      env=self.variables, stdout=out, stderr=out)
        self.servers.append(server)
        end = time.monotonic() + LIMIT_S
        while not (match := re.search(ready, log.read_text(), re.S)):
            assert server.poll() is None and time.monotonic() < end, f"{command}\n{log.read_text()}"
            time.sleep(0.02)
        return match

    def serve(self, command):
        self.address, self.http = self.start(
            command, r"listening on (\S+)\n.*http on (\S+)\n").groups()
        self.variables["THRONG_CONNECT"] = self.address

    def metrics(self):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                f"http://{self.http}/metrics") as page:
            return page.read().decode()

    def stop_servers(self):
        while self.servers:
            server = self.servers.pop()
            server.send_signal(signal.SIGINT)
            status = server.wait(LIMIT_S)
            assert status == 0 or "throng" not in server.args[-1], (server.args[-1], status)
