#include "content/files.hpp"
#include "e2e/program.hpp"
#include "replay/small_world.hpp"
#include "support/catch.hpp"

namespace throng::test {

TEST_CASE("a generated town bakes to the same bytes on any number of threads") {
  const ScratchFolder folder;
  const std::string town = folder.path("town.obj");
  run_for_json({"generate", "town", "--size", "96", "--seed", "3", "-o", town});
  CHECK(run_throng({"generate", "town", "--size", "96", "--seed", "3"}).out ==
        content::read_file(town));
  CHECK(run_throng({"generate", "town", "--size", "96"}).out != content::read_file(town));

  const std::string format = GENERATE("throng", "mset");
  for (const std::string threads : {"1", "4"}) {
    const Outcome baked = run_throng(
        {"bake", town, "-o", folder.path(threads), "--format", format, "--threads", threads});
    CHECK(baked.code == 0);
    CHECK_THAT(baked.err, contains("baking [###"));
  }
  CHECK(content::read_file(folder.path("1")) == content::read_file(folder.path("4")));
}

TEST_CASE("a bake honours the scale, the up axis and the radius") {
  const ScratchFolder folder;
  const std::string level = folder.write(
      "centimetres.obj", "v 0 0 0\nv 2000 0 0\nv 2000 2000 0\nv 0 2000 0\nf 1 2 3 4\n");
  const Json result = run_for_json({"bake", level, "-o", folder.path("out"), "--scale", "0.01",
                                    "--up", "z", "--radius", "2", "--png", folder.path("png")});
  CHECK(result.count("tiles") == 1);
  CHECK(result.count("polygons") >= 1);
  CHECK(result.number("walkable_area") == Approx(16 * 16).epsilon(0.1));
  CHECK(content::read_file(folder.path("png")).starts_with("\x89PNG"));
}

TEST_CASE("a world runs, and replays, on each thing that bake writes") {
  const ScratchFolder folder;
  const std::string world = write_small_world(folder, 20, "yard.nav");
  const Json baked = run_for_json({"bake", folder.path("yard.obj"), "-o", folder.path("yard.nav"),
                                   "--format", GENERATE("throng", "mset")});
  const Json checked = run_for_json({"check", world});
  CHECK(checked.count("polygons") == baked.count("polygons"));
  CHECK(checked.count("spawned") == 21);
  const Json ran = run_for_json({"run", world, "--ticks", "20", "--record", folder.path("log")});
  CHECK(run_for_json({"replay", "verify", folder.path("log")}).text("hash") == ran.text("hash"));
}

}  // namespace throng::test
