"""Holds what `throng describe` and `throng graph` write to a JSON Schema validator and Graphviz."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema
import yaml

THRONG = sys.argv.pop()


class Loader(yaml.SafeLoader):
    """As in YAML 1.2, `on` is a word and not a truth."""

    yaml_implicit_resolvers = {
        first: [(tag, re.compile("true$|false$") if tag.endswith("bool") else pattern)
                for tag, pattern in resolvers]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def throng(*arguments):
    return subprocess.run([THRONG, *arguments], check=True, capture_output=True, text=True).stdout


def worlds_of_the_project():
    for path in sorted([*Path("navdata").rglob("*.yaml"), *Path("tests").rglob("*.yaml")]):
        document = yaml.load(path.read_text(), Loader)
        if isinstance(document, list):
            continue
        if not path.name.endswith(".test.yaml"):
            yield path, document
            continue
        for holder in [document, *document["scenarios"].values()]:
            if isinstance(holder.get("world"), dict):
                yield path, holder["world"]
    for path in sorted(Path("docs").glob("*.md")):
        for block in re.findall(r"^```yaml\n(.*?)^```", path.read_text(), re.S | re.M):
            document = yaml.load(block, Loader)
            if isinstance(document, dict) and {"brains", "archetypes", "map"} & document.keys():
                yield path, document


class Schema(unittest.TestCase):
    def setUp(self):
        schema = json.loads(throng("describe", "schema"))
        jsonschema.Draft7Validator.check_schema(schema)
        self.validator = jsonschema.Draft7Validator(schema)

    def test_it_accepts_every_world_of_the_project_and_its_manual(self):
        worlds = list(worlds_of_the_project())
        self.assertGreater(len(worlds), 20)
        for path, world in worlds:
            error = jsonschema.exceptions.best_match(self.validator.iter_errors(world))
            self.assertIsNone(error, f"{path}: {error and error.json_path}")

    def test_it_refuses_what_check_refuses(self):
        for text in [
            "archetypes: {a: {sped: 1}}",
            "archetypes: {a: {senses: {fov: 400}}}",
            "spawns: [{count: 2}]",
            "brains: {b: {tree: {wander: {radios: 1}}}}",
            "brains: {b: {tree: {sequence: [wandr]}}}",
            "brains: {b: {tree: {timeout: {do: stand}}}}",
            "brains: {b: {states: {s: {enter: wander}}}}",
            "brains: {b: {states: {s: {transitions: [{when: done}]}}}}",
        ]:
            with self.subTest(text), tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
                self.assertFalse(self.validator.is_valid(yaml.load(text, Loader)))
                file.write(text + "\nmap: {generate: {kind: town, size: 100}}\n")
                file.flush()
                self.assertRaises(subprocess.CalledProcessError, throng, "check", file.name)


class Charts(unittest.TestCase):
    def test_graphviz_draws_every_example(self):
        paths = [path for path in Path("navdata").rglob("world*.yaml") if ".test" not in path.name]
        self.assertGreater(len(paths), 5)
        for path in paths:
            drawn = subprocess.run(["dot", "-Tsvg"], input=throng("graph", path, "--format", "dot"),
                                   check=True, capture_output=True, text=True)
            self.assertEqual(drawn.stderr, "", path)
            self.assertIn('class="edge"', drawn.stdout, path)


if __name__ == "__main__":
    unittest.main()
