"""Runs the examples for the client libraries against a server."""

import re
import textwrap
import unittest

from pages import ROOT, blocks
from stage import BUILD, Stage

WORLD = """
map: field.obj
archetypes: {beast: {brain: roamer}}
spawns: [{archetype: beast, key: ox}, {archetype: beast, key: wolf}]
"""


class Patches(unittest.TestCase):
    def test_they_apply_in_their_order(self):
        with Stage() as stage:
            stage.run(f"cp -r '{ROOT}/server' '{ROOT}/proto' .")
            for block in blocks("diff"):
                stage.write("it.diff", block.text)
                stage.run("git apply it.diff")


class Code(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(Stage())
        self.stage.copy("field.obj", "field.obj")
        self.stage.write("world.yaml", WORLD)
        self.stage.serve("throng serve world.yaml --data data")

    def examples(self, language, page):
        """With the server's addresses for those that they name."""
        texts = [block.text for block in blocks(language) if block.page == page]
        return [re.sub(r"[\w.-]+:742([01])",
                       lambda port: self.stage.http if port[1] == "1" else self.stage.address, text)
                for text in texts]

    def pages_with(self, language):
        return {block.page for block in blocks(language)}

    def test_those_in_python_run(self):
        self.assertEqual(self.pages_with("python"),
                         {"clients/python/README.md", "docs/snapshots.md"})
        python = f"PYTHONPATH='{ROOT}/clients/python/src' /usr/bin/python3 -B"
        self.stage.run(f"{python} '{ROOT}/clients/python/generate.py'")
        self.stage.write("readme.py",
                         "\n".join(self.examples("python", "clients/python/README.md")))
        told = self.stage.run(f"{python} readme.py")
        self.assertRegex(told, "ada(?s:.*)applied")

        applying = textwrap.indent(*self.examples("python", "docs/snapshots.md"), "    ")
        self.stage.write("plain.py", f"""import throng
entities = {{}}
def apply(snapshot, mirror):
{applying}
with throng.Client("{self.stage.address}") as client:
    client.on_snapshot = apply
    client.subscribe({{"everything": True}})
    while not entities:
        client.poll_for(0.2)
print(sorted(fields["key"] for fields in entities.values()))
""")
        self.assertIn("'ox', 'wolf'", self.stage.run(f"{python} plain.py"))

    def test_those_in_javascript_run_on_the_packed_library(self):
        self.assertEqual(self.pages_with("js"), {"clients/typescript/README.md"})
        library = ROOT / "clients/typescript"
        self.stage.run(f"""'{ROOT}/tests/clients/typescript.sh' build
            npm pack --silent --ignore-scripts '{library}'
            mkdir -p node_modules/@throng/client
            tar -xf throng-client-*.tgz -C node_modules/@throng/client --strip-components 1
            ln -s '{library}/node_modules' node_modules/@throng/client/""")
        first, zoned, clustered, past = self.examples("js", "clients/typescript/README.md")
        self.stage.write("readme.mjs", f"""import {{ Cluster, Mirror }} from "@throng/client";
{first}
{past.replace("1200", "1")}
console.log("past:", past.entities.size, "id:", results[0].id);
{zoned}
{clustered.replace("realm-1", "realm-2")}
console.log(`refusal: '${{refusal}}'`);
process.exit();
""")
        self.assertRegex(self.stage.run("node readme.mjs"), "past: 2 id: 3(?s:.*)refusal: ''")

    def test_those_in_cpp_build_and_run(self):
        self.assertEqual(self.pages_with("cpp"),
                         {"docs/architecture.md", "docs/cluster.md", "docs/integration.md"})
        field = self.examples("cpp", "docs/architecture.md")[0]
        self.assertIn(field, (ROOT / "server/motion/walkers.hpp").read_text())
        self.stage.write("game/main.cpp", f"""#include <throng/cluster.hpp>
namespace v1 = throng::v1;
int main() {{
  const std::string token;
  const std::chrono::seconds limit(60);
  {"".join(self.examples("cpp", "docs/integration.md"))}
  while (npcs.mirror().entities().size() < 3) npcs.poll(limit);
  const v1::Command command = move;
  {"".join(self.examples("cpp", "docs/cluster.md"))}
  return npcs.settle(limit) && cluster.settle(limit) ? 0 : 1;
}}
""")
        self.stage.write("game/CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\n"
                         "project(game CXX)\nadd_executable(game main.cpp)\n"
                         + "".join(block.text for block in blocks("cmake")))
        self.stage.run(f"""cmake --install '{BUILD}' --prefix prefix
            cmake -S game -B game/build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix"
            cmake --build game/build >&2
            game/build/game""")
