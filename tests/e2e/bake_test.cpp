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

TEST_CASE("each radius gives a mesh, and the smallest is reported first") {
  const ScratchFolder folder;
  const std::string level =
      folder.write("room.map", "type octile\nheight 3\nwidth 4\nmap\n....\n....\n....\n");
  Arguments arguments{"bake", level, "-o", folder.path("out"), "--radius", "1", "--radius", "0"};
  const Json result = run_for_json(arguments);
  CHECK(result.number("walkable_area") == 12);
  CHECK(result.number("meshes/1/radius") == 1);
  CHECK(result.number("meshes/1/walkable_area") == 2);
  arguments.insert(arguments.end(), {"--format", "mset"});
  const Outcome refused = run_throng(arguments);
  CHECK(refused.code == 2);
  CHECK_THAT(refused.err, contains("an mset file holds one mesh"));
}

TEST_CASE("an area splits the mesh, and one that matches no material is told the materials") {
  const ScratchFolder folder;
  const std::string level =
      folder.write("bog.map", "type octile\nheight 2\nwidth 4\nmap\n..SS\n..SS\n");
  const auto bake = [&](const std::string& area) {
    return run_throng({"bake", level, "-o", folder.path("out"), "--area", area});
  };
  CHECK_THAT(bake("swamp").out, contains(" 2 polygons"));
  CHECK_THAT(bake("bog=SW*,floor").out, contains(" 1 polygons"));
  CHECK(bake("bog=swamp,mud").code == 2);
  CHECK_THAT(
      bake("bog=swamp,mud").err,
      contains("no material matches 'mud', of the area bog; the materials are floor, swamp"));
  CHECK_THAT(bake("bog=").err, contains("is not NAME=MATERIAL"));
}

TEST_CASE("a level that bakes on its side is warned about") {
  const ScratchFolder folder;
  const std::string level = folder.write(
      "side.obj",
      "v 0 0 0\nv 0 0 5\nv 50 0 5\nv 50 0 0\nv 50 50 0\nv 0 50 0\nf 1 2 3 4\nf 1 4 5 6");
  const Outcome baked = run_throng({"bake", level, "-o", folder.path("out")});
  CHECK(baked.code == 0);
  CHECK_THAT(baked.err, contains("another up axis"));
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
