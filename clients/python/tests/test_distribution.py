"""What a user installs and first runs: the wheel, the source distribution and the example."""

import os
import shutil
import subprocess
import sys

from rig import LIBRARY, REPOSITORY, ServerTest

BUILD = "import sys, setuptools.build_meta as backend; getattr(backend, sys.argv[1])(sys.argv[2])"
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir",
           "--disable-pip-version-check"]


class Distribution(ServerTest):
    def python(self, *arguments, cwd=None, succeeds=True, **variables):
        environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | variables
        done = subprocess.run([sys.executable, *arguments], cwd=cwd or self.folder, text=True,
                              env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode == 0, succeeds, done.stdout)
        return done.stdout

    def clean_checkout(self):
        library = self.folder / "checkout" / "clients" / "python"
        generated = shutil.ignore_patterns("v1", "build", "dist", "*.egg-info", ".*", "__pycache__")
        shutil.copytree(LIBRARY, library, ignore=generated)
        shutil.copytree(REPOSITORY / "proto", self.folder / "checkout" / "proto")
        return library

    def install(self, source):
        site = self.folder / "site"
        self.python("-m", "pip", "install", *OFFLINE, "--target", site, source)
        for file in "py.typed", "v1/commands_pb2.py", "v1/commands_pb2.pyi":
            self.assertTrue((site / "throng" / file).exists(), file)
        self.assertTrue((site / "throng_client-0.1.0.dist-info").exists())
        where = self.python("-c", "import throng; print(throng.v1.__file__)", PYTHONPATH=str(site))
        self.assertEqual(where.strip(), str(site / "throng" / "v1" / "__init__.py"))
        return site

    def test_a_checkout_installs_and_runs_the_example(self):
        site = self.install(self.clean_checkout())
        address = self.serve(clock="free").address
        lines = self.python(LIBRARY / "example.py", address, PYTHONPATH=str(site)).splitlines()
        for line in ["the way back is clear", "ada is at x = 5.7", "ox is at x = 15.0"]:
            self.assertIn(line, lines)
        self.assertEqual(sum(line.startswith("rabbit is at") for line in lines), 20)

    def test_a_source_distribution_makes_a_wheel_with_no_schema_and_no_protoc(self):
        self.python("-c", BUILD, "build_sdist", self.folder, cwd=self.clean_checkout())
        shutil.rmtree(self.folder / "checkout")
        [archive] = self.folder.glob("*.tar.gz")
        shutil.unpack_archive(archive, self.folder / "unpacked")
        [source] = (self.folder / "unpacked").iterdir()
        self.python("-c", BUILD, "build_wheel", self.folder, cwd=source, PROTOC="absent-protoc")
        self.install(self.folder / "throng_client-0.1.0-py3-none-any.whl")

    def test_a_build_with_no_protoc_says_what_to_install(self):
        said = self.python("-c", BUILD, "build_wheel", self.folder, cwd=self.clean_checkout(),
                           succeeds=False, PROTOC="absent-protoc")
        self.assertIn("protobuf-compiler", said)
