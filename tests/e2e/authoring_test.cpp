#include "content/files.hpp"
#include "e2e/program.hpp"
#include "support/catch.hpp"

namespace throng::test {

TEST_CASE("init writes a world that checks, runs and passes its tests, and overwrites nothing") {
  const ScratchFolder folder;
  const std::string world = run_for_json({"init", folder.path("new/den")}).text("world");
  const Outcome checked = run_throng({"check", world});
  CHECK_THAT(checked.out, contains("ok; warnings: 0"));
  CHECK(run_for_json({"run", world, "--ticks", "20"}).count("npcs") == 45);
  CHECK(run_for_json({"test", folder.path("new")}).count("passed") == 3);

  content::write_file(world, "mine");
  const Outcome again = run_throng({"init", folder.path("new/den")});
  CHECK(again.code == 2);
  CHECK_THAT(again.err, contains("already there"));
  CHECK(content::read_file(world) == "mine");
  CHECK(run_throng({"init", world}).code == 2);
}

TEST_CASE("graph needs no map, takes its language from the file's name, and spares the world") {
  const ScratchFolder folder;
  const std::string text = "map: missing.obj\nbrains: {b: {tree: [flee, stand]}}";
  const std::string world = folder.write("world.yaml", text);
  CHECK(run_throng({"graph", world}).out.starts_with("flowchart"));
  CHECK(run_throng({"graph", world, "-o", folder.path("b.dot")}).code == 0);
  CHECK(content::read_file(folder.path("b.dot")).starts_with("digraph"));
  CHECK(run_throng({"graph", world, "-o", world}).code == 2);
  CHECK(content::read_file(world) == text);
}

TEST_CASE("plot draws a track for each entity of a panel, and names what it cannot read") {
  const ScratchFolder folder;
  const std::string trace =
      folder.write("t.jsonl", R"({"id":1,"key":"a-1","x":0,"y":0,"z":0,"yaw":0}
{"id":2,"key":"ab","x":5,"y":0,"z":0,"yaw":0}
{"id":1,"key":"a-1","x":12,"y":0,"z":0,"yaw":0}
)");
  const std::string picture = run_throng({"plot", trace, "--panel", "a"}).out;
  CHECK_THAT(picture, contains("M28.0 100.0 172.0 100.0") && !contains("#dc2626"));
  CHECK_THAT(run_throng({"plot", trace}).out, contains("#dc2626"));
  CHECK_THAT(run_throng({"plot", trace, "--side", "c"}).err, contains("archetype 'c'"));
  CHECK_THAT(run_throng({"plot", folder.write("bad", "\n{}")}).err, contains("bad:2: "));
}

}  // namespace throng::test
