#include "nav/baking/bake.hpp"
#include "nav/levels/samples.hpp"
#include "nav/mesh/query.hpp"
#include "support/catch.hpp"

namespace throng::nav {
namespace {

Level read_heights(const std::string& bytes, LevelTransform transform = {}) {
  return parse_level("l.png", bytes, transform);
}

}  // namespace

TEST_CASE("a height map keeps all 16 bits, and 8-bit white is as high as 16-bit white") {
  const Level fine = read_heights(test::png(3, 2, 16, 1, {0, 1, 2, 256, 4, 65535}),
                                  {.scale = 2, .height_scale = 65535});
  CHECK(fine.vertices ==
        std::vector<Vec3>{{0, 0, 0}, {2, 1, 0}, {4, 2, 0}, {0, 256, 2}, {2, 4, 2}, {4, 65535, 2}});
  CHECK(read_heights(test::png(2, 2, 8, 1, {0, 0, 0, 255})).vertices.back() == Vec3{1, 64, 1});
  CHECK(read_heights(test::png(2, 2, 8, 3, std::vector<std::uint16_t>(12, 255))).bounds().low.y ==
        64);
}

TEST_CASE("a sloping height map bakes into ground at its heights") {
  const Mesh mesh(bake(
      "l",
      read_heights(test::png(2, 2, 16, 1, {0, 65535, 0, 65535}), {.scale = 20, .height_scale = 5}),
      {}));
  CHECK(Query(mesh).nearest({12, 3, 7}, placement_reach).value().point.y == Approx(3).margin(0.2));
}

TEST_CASE("a picture that is no height map is refused with the remedy") {
  const std::string flat = test::png(2, 2, 8, 1, {0, 0, 0, 0});
  CHECK_THROWS_WITH(read_heights(test::png(2, 2, 8, 3, {0, 0, 0, 9, 0, 0, 0, 0, 0, 0, 0, 0})),
                    contains("l.png: pixel 1, 0 has a colour"));
  CHECK_THROWS_WITH(read_heights(test::png(1, 2, 8, 1, {0, 0})), contains("is 1 by 2 pixels"));
  CHECK_THROWS_WITH(read_heights(test::png(9000, 9000, 8, 1, {0})),
                    contains("is 9000 by 9000 pixels"));
  CHECK_THROWS_WITH(read_heights(test::png(9, 9, 8, 1, {0})), contains("cannot be decoded"));
  CHECK_THROWS_WITH(read_heights(flat, {.height_scale = NAN}), contains("the height scale"));
  CHECK_THROWS_WITH(read_heights(flat, {.up = UpAxis::z}), contains("leave out the up axis"));
}

}  // namespace throng::nav
