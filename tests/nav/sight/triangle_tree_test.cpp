#include "nav/sight/triangle_tree.hpp"

#include "core/random.hpp"
#include "nav/levels/generate.hpp"
#include "nav/levels/shapes.hpp"
#include "support/catch.hpp"

namespace throng::nav {
namespace {

/// Six times the signed volume between four points.
double volume(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const auto from_a = [&](Vec3 point) {
    return std::array{double{point.x} - a.x, double{point.y} - a.y, double{point.z} - a.z};
  };
  const auto u = from_a(b);
  const auto v = from_a(c);
  const auto w = from_a(d);
  return u[0] * (v[1] * w[2] - v[2] * w[1]) + u[1] * (v[2] * w[0] - v[0] * w[2]) +
         u[2] * (v[0] * w[1] - v[1] * w[0]);
}

/// Tries every triangle, and by another method. 1 if none is met.
double first_share(const Level& level, Vec3 from, Vec3 to) {
  double first = 1;
  for (const Triangle& triangle : level.triangles) {
    const Vec3 a = level.vertices[triangle[0]];
    const Vec3 b = level.vertices[triangle[1]];
    const Vec3 c = level.vertices[triangle[2]];
    const double start = volume(a, b, c, from);
    const double end = volume(a, b, c, to);
    if (start * end < 0 && volume(from, to, a, b) * end >= 0 && volume(from, to, b, c) * end >= 0 &&
        volume(from, to, c, a) * end >= 0) {
      first = std::min(first, start / (start - end));
    }
  }
  return first;
}

Vec3 in_cube(RandomStream& random, float reach) {
  return Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} * reach;
}

Level scattered_triangles(RandomStream& random) {
  Level level;
  for (std::uint32_t first = 0; first < 6000; first += 3) {
    const Vec3 corner = in_cube(random, 40);
    const float reach = random.chance(0.01F) ? 40 : 3;
    level.vertices.insert(level.vertices.end(), {corner, corner + in_cube(random, reach),
                                                 corner + in_cube(random, reach)});
    level.triangles.push_back({first, first + 1, random.chance(0.1F) ? first : first + 2});
  }
  return level;
}

}  // namespace

TEST_CASE("the tree finds what trying every triangle finds") {
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  const Level level =
      GENERATE(false, true) ? generate_level("town", 1, 200) : scattered_triangles(random);
  const TriangleTree tree(level);
  int blocked = 0;
  for (int round = 0; round < 3000; ++round) {
    const Vec3 from = at_height(random.in_disc(45), random.between(-1, 9));
    const Vec3 step = in_cube(random, 30);
    const auto often = [&](float part) { return random.chance(0.7F) ? part : 0; };
    const Vec3 to = from + Vec3{often(step.x), often(step.y / 4), often(step.z)};
    const double expected = first_share(level, from, to);
    CAPTURE(round);
    REQUIRE(tree.blocks(from, to) == (expected < 1));
    blocked += expected < 1 ? 1 : 0;
  }
  CHECK(blocked == Approx(1500).margin(1200));
}

TEST_CASE("no line slips through the edges and corners of rough ground, however far out it is") {
  RandomStream random(2, EntityId::none, Tick{}, Purpose::test);
  const float far = GENERATE(0.0F, 90000.0F);
  constexpr std::uint32_t side = 20;
  Level level;
  for (std::uint32_t row = 0; row < side; ++row) {
    for (std::uint32_t column = 0; column < side; ++column) {
      level.vertices.push_back(
          {far + static_cast<float>(column), random.between(0, 0.2F), static_cast<float>(row)});
      if (const std::uint32_t at = row * side + column; row > 0 && column > 0) {
        level.triangles.push_back({at, at - 1, at - side});
        level.triangles.push_back({at - 1, at - side, at - side - 1});
      }
    }
  }
  const TriangleTree tree(level);
  for (int round = 0; round < 20000; ++round) {
    const std::uint32_t at = (2 + random.below(side - 4)) * side + 2 + random.below(side - 4);
    const std::uint32_t other = std::array{at, at + 1, at + side, at + side - 1}[random.below(4)];
    const Vec3 aim = (level.vertices[at] + level.vertices[other]) * 0.5F;
    const Vec3 step = at_height(random.in_disc(random.chance(0.5F) ? 1 : 0), 2);
    REQUIRE(tree.blocks(aim + step, aim - step));
  }
}

TEST_CASE("a wall blocks from both sides, but not a line that ends on it or runs along it") {
  Level level;
  add_quad(level, {2, 0, -5}, {2, 0, 5}, {2, 3, 5}, {2, 3, -5});
  const TriangleTree tree(level);
  CHECK(tree.blocks({0, 1, 0}, {8, 2, 1}));
  CHECK(tree.blocks({8, 2, 1}, {0, 1, 0}));
  CHECK(tree.blocks({0, 3, 0}, {4, 3, 0}));
  CHECK_FALSE(tree.blocks({0, 3.001F, 0}, {4, 3.001F, 0}));
  CHECK_FALSE(tree.blocks({1.3F, 1, -3.1F}, {2, 1.7F, 4.3F}));
  CHECK_FALSE(tree.blocks({2, 1.7F, 4.3F}, {1.3F, 1, -3.1F}));
  CHECK_FALSE(tree.blocks({2, 1, -9}, {2, 2, 9}));
  CHECK_FALSE(tree.blocks({2, 1, 0}, {2, 1, 0}));
  CHECK_FALSE(tree.blocks({0, 1, 0}, {NAN, 1, 0}));
}

TEST_CASE("a level with no area blocks nothing, and a heap of equal triangles still blocks") {
  Level level;
  CHECK_FALSE(TriangleTree(level).blocks({0, 1, 0}, {0, -1, 0}));
  add_floor(level, {{}, 4, 0}, 0);
  CHECK(TriangleTree(level).empty());
  for (int copy = 0; copy < 1000; ++copy) {
    add_floor(level, {{}, 4, 4}, 0);
  }
  CHECK(TriangleTree(level).blocks({1, 1, 0}, {0, -1, 0}));
}

}  // namespace throng::nav
