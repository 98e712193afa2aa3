"""Puts a release's folder on a stage."""

import shutil
from pathlib import Path

from stage import Stage

RELEASES = sorted(Path(__file__).resolve().parent.glob("release-*"))
SERVE = "throng serve world/world.yaml --clock stepped --data data"


def staged(release):
    stage = Stage()
    shutil.copytree(release, stage.folder, dirs_exist_ok=True)
    return stage
