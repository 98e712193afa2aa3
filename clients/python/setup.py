"""Builds the package, once the modules of the schema have been generated."""

import runpy
from pathlib import Path

from setuptools import setup

HERE = Path(__file__).resolve().parent

# A source distribution has this file. It holds the generated modules, and not the schema.
if not (HERE / "PKG-INFO").exists():
    runpy.run_path(str(HERE / "generate.py"), run_name="__main__")

setup()
