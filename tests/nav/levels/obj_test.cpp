#include "nav/levels/obj.hpp"

#include "nav/levels/generate.hpp"
#include "support/catch.hpp"

namespace throng::nav {
namespace {

const std::string square = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\n";

Level parse(const std::string& text, LevelTransform transform = {}) {
  return parse_level("l.obj", text, transform);
}

}  // namespace

TEST_CASE("the ways that exporters write a face all give the same triangles") {
  const Level plain = parse(square + "f 1 2 3 4\n");
  CHECK(plain.triangles == std::vector<Triangle>{{0, 1, 2}, {0, 2, 3}});
  const std::string text =
      GENERATE(square + "f 1/1/1 2/2/1 3//1 4/4 # a floor", square + "f -4 -3 -2 -1",
               "f 1 2 3 4\n" + square, square + "f\t1 2 \\\r\n 3\t4 \r\n",
               "\xEF\xBB\xBF" + square + "mtllib gone.mtl\nusemtl x\nvn 0 1 0\nl 1 2\nf 1 2 3 4",
               std::string("v 0 0 1e-60 1 0 0\rv 0 0 +2.\rv 2e0 0 2\rv 2 0 0\rf 1 2 3 4\r"));
  CAPTURE(text);
  CHECK(parse(text).triangles == plain.triangles);
  CHECK(parse(text).vertices == plain.vertices);
}

TEST_CASE("a concave face is covered exactly, whichever corner it starts at") {
  const std::string corners = "v 0 0 0\nv 0 0 3\nv 1 0 3\nv 1 0 1\nv 3 0 1\nv 3 0 0\n";
  const Level level = parse(corners + GENERATE("f 1 2 3 4 5 6", "f 3 4 5 6 1 2", "f 2 3 4 5 6 1"));
  float area = 0;
  for (const Triangle& triangle : level.triangles) {
    const Vec3 first = level.vertices[triangle[0]];
    area += std::abs(
                cross(level.vertices[triangle[1]] - first, level.vertices[triangle[2]] - first).y) /
            2;
  }
  CHECK(area == 5);
}

TEST_CASE("scale and a Z-up axis turn a level without mirroring it") {
  const Level level = parse("v 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3", {2, UpAxis::z});
  CHECK(level.vertices == std::vector<Vec3>{{2, 0, 0}, {0, 0, -2}, {0, 2, 0}});
}

TEST_CASE("a bad level is refused with its line and column") {
  CHECK_THROWS_WITH(parse(""), contains("l.obj: the file is empty"));
  CHECK_THROWS_WITH(parse(square), contains("no faces"));
  CHECK_THROWS_WITH(parse(std::string("\x89PNG\0\1", 6)),
                    contains("neither a level nor a navmesh"));
  CHECK_THROWS_WITH(parse(square + "v 1 nan 2"),
                    contains("l.obj:5:5: 'nan' is not a finite number"));
  CHECK_THROWS_WITH(parse("v -inf 0 0"), contains("l.obj:1:3: '-inf'"));
  CHECK_THROWS_WITH(parse("v 1,5 0 0"), contains("l.obj:1:3: '1,5'"));
  CHECK_THROWS_WITH(parse("v 1 2\r\n"), contains("l.obj:1:6: a vertex needs three"));
  CHECK_THROWS_WITH(parse("v 1e20 0 0"), contains("l.obj:1:1: this vertex lies over 100000 m"));
  CHECK_THROWS_WITH(parse(square + "f 1 2 9"), contains("l.obj:5:7: this face uses vertex 9"));
  CHECK_THROWS_WITH(parse(square + "f 0 1 2"), contains("l.obj:5:3: '0' names no vertex"));
  CHECK_THROWS_WITH(parse(square + "f 1 2 -5"), contains("l.obj:5:7: '-5' names no vertex"));
  CHECK_THROWS_WITH(parse(square + "f 1 2"), contains("l.obj:5:1: a face needs 3"));
  CHECK_THROWS_WITH(parse(square + "f 1 2 3", {0}), contains("scale is 0"));
}

TEST_CASE("a generated level survives OBJ exactly, and depends on its seed") {
  const Level town = generate_level("town", 5, 200);
  CHECK(parse(to_obj(town)).vertices == town.vertices);
  CHECK(parse(to_obj(town)).triangles == town.triangles);
  CHECK(generate_level("town", 6, 200).vertices != town.vertices);
  CHECK_THROWS_WITH(generate_level("city", 1, 200), contains("the kinds are town, valley"));
}

}  // namespace throng::nav
