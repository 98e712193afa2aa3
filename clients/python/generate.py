"""Makes the package `throng.v1`, and its type stubs, from the repository's schema."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SCHEMA = HERE.parent.parent / "proto"
PACKAGE = Path("throng", "v1")
# These are no part of the API. They have modules, as other schemas import some of them.
SERVERS_OWN = {"border", "cluster", "log", "tables"}


def generate() -> None:
    protoc = os.environ.get("PROTOC", "protoc")
    if shutil.which(protoc) is None:
        sys.exit(f"throng-client: cannot find '{protoc}', the Protobuf compiler. Install 3.21 or "
                 "later (on Debian, protobuf-compiler), or put its path in PROTOC.")
    sources = sorted((SCHEMA / PACKAGE).glob("*.proto"))
    if not sources:
        sys.exit(f"throng-client: there is no schema in {SCHEMA}. Build in a checkout of the whole "
                 "repository, or from a source distribution.")
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [f"--python_out={scratch}", f"--pyi_out={scratch}"]
        if subprocess.run([protoc, f"--proto_path={SCHEMA}", *outputs, *sources]).returncode != 0:
            sys.exit(f"throng-client: '{protoc}' failed; it must be of release 3.21 or later.")
        lines = ['"""The messages and constants of protocol 1. This file is generated."""', ""]
        lines += [f"from throng.v1.{source.stem}_pb2 import *" for source in sources
                  if source.stem not in SERVERS_OWN]
        Path(scratch, PACKAGE, "__init__.py").write_text("\n".join(lines) + "\n")
        shutil.rmtree(HERE / "src" / PACKAGE, ignore_errors=True)
        shutil.copytree(scratch / PACKAGE, HERE / "src" / PACKAGE)


if __name__ == "__main__":
    generate()
