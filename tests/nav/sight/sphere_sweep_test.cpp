#include "core/random.hpp"
#include "nav/sight/triangle_tree.hpp"
#include "support/catch.hpp"

namespace throng::nav {
namespace {

/// To the nearest of many points of the triangle.
float sampled_gap_m(Vec3 point, const std::array<Vec3, 3>& corners) {
  constexpr int steps = 60;
  float least_m = HUGE_VALF;
  for (int first = 0; first <= steps; ++first) {
    for (int second = 0; first + second <= steps; ++second) {
      least_m = std::min(
          least_m,
          distance(point, corners[0] +
                              (corners[1] - corners[0]) * (static_cast<float>(first) / steps) +
                              (corners[2] - corners[0]) * (static_cast<float>(second) / steps)));
    }
  }
  return least_m;
}

}  // namespace

TEST_CASE("a swept sphere stops where it touches a triangle, and has touched none before") {
  RandomStream random(8, EntityId::none, Tick{}, Purpose::test);
  const auto anywhere = [&](float reach_m) {
    return at_height(random.in_disc(reach_m), random.between(-reach_m, reach_m));
  };
  int hits = 0;
  for (int round = 0; round < 400; ++round) {
    const std::array corners{anywhere(1), anywhere(1), anywhere(1)};
    const TriangleTree tree(Level{{corners.begin(), corners.end()}, {{0, 1, 2}}});
    const Vec3 from = unit_or(anywhere(1), {1, 0, 0}) * 4;
    const Vec3 way = (anywhere(1.5F) - from) * 2;
    const float radius_m = random.between(0.2F, 1);
    const std::optional<Hit> hit = tree.sweep(from, way, radius_m);
    for (int step = 0; step <= 40; ++step) {
      const float share = (hit ? hit->share : 1) * static_cast<float>(step) / 40;
      REQUIRE(sampled_gap_m(from + way * share, corners) > radius_m - 1e-4F);
    }
    if (hit) {
      ++hits;
      REQUIRE(sampled_gap_m(from + way * hit->share - hit->normal * radius_m, corners) < 0.04F);
    }
  }
  CHECK(hits > 100);
}

}  // namespace throng::nav
