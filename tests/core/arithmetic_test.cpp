#include <array>
#include <cmath>
#include <numbers>
#include <set>

#include "core/moment.hpp"
#include "core/random.hpp"
#include "core/trig.hpp"
#include "support/catch.hpp"

namespace throng {

TEST_CASE("sine and cosine agree with the C library's doubles over four turns") {
  double worst = 0;
  for (int step = -72000; step <= 72000; ++step) {
    const float degrees = static_cast<float>(step) / 100;
    const double radians = degrees * std::numbers::pi / 180;
    worst = std::max(worst, std::abs(sin_degrees(degrees) - std::sin(radians)));
    worst = std::max(worst, std::abs(cos_degrees(degrees) - std::cos(radians)));
  }
  CHECK(worst < 2e-7);
}

TEST_CASE("yaw 0 faces +Z and yaw 90 faces +X, which is to its left") {
  CHECK(direction_of(0) == Vec2{0, 1});
  CHECK(direction_of(90) == Vec2{1, 0});
  CHECK(left_of(direction_of(0)) == direction_of(90));
  CHECK(cross(direction_of(0), direction_of(90)) > 0);
  CHECK(yaw_of({0, 0}) == 0);
}

TEST_CASE("the yaw of a direction agrees with atan2") {
  double worst = 0;
  for (int x = -200; x <= 200; ++x) {
    for (int z = -200; z <= 200; ++z) {
      const double expected = std::atan2(x, z) * 180 / std::numbers::pi;
      const float yaw = yaw_of({static_cast<float>(x), static_cast<float>(z)});
      worst = std::max(worst, std::abs(yaw - expected));
    }
  }
  CHECK(worst < 1e-4);
}

TEST_CASE("angles wrap into half a turn either way") {
  CHECK(wrap_degrees(190) == -170);
  CHECK(wrap_degrees(-190) == 170);
  CHECK(wrap_degrees(3 * 360 + 45) == 45);
  CHECK(std::abs(wrap_degrees(3e38F)) <= 180);
}

TEST_CASE("a random stream is a function of its key, and each part of the key matters") {
  const auto first = [](std::uint64_t seed, std::uint64_t entity, std::uint64_t tick,
                        Purpose purpose, std::uint32_t instance) {
    return RandomStream(seed, EntityId{entity}, Tick{tick}, purpose, instance).bits();
  };
  const std::set<std::uint64_t> draws{
      first(1, 2, 3, Purpose::spawn, 0), first(1, 2, 3, Purpose::spawn, 0),
      first(2, 1, 3, Purpose::spawn, 0), first(1, 3, 2, Purpose::spawn, 0),
      first(1, 2, 4, Purpose::spawn, 0), first(1, 2, 3, Purpose::action, 0),
      first(1, 2, 3, Purpose::spawn, 1)};
  CHECK(draws.size() == 6);
}

TEST_CASE("the first draws of consecutive entities are uniform") {
  constexpr int draws = 100000;
  std::array<double, 20> counts{};
  for (std::uint64_t entity = 1; entity <= draws; ++entity) {
    RandomStream random(7, EntityId{entity}, Tick{5}, Purpose::test);
    counts.at(static_cast<std::size_t>(random.unit() * 20)) += 1;
  }
  double chi_squared = 0;
  for (const double count : counts) {
    chi_squared += std::pow(count - draws / 20.0, 2) / (draws / 20.0);
  }
  CHECK(chi_squared < 43.8);  // the 99.9th percentile for 19 degrees of freedom
}

TEST_CASE("a rota gives each row one turn in each period") {
  int turns = 0;
  for (std::uint64_t tick = 0; tick < 80; ++tick) {
    turns += Rota(Moment{Tick{tick}, 20, 0}, 0.5F).is_due(13) ? 1 : 0;
  }
  CHECK(turns == 10);
  CHECK(Rota(Moment{Tick{3}, 1, 0}, 0.1F).is_due(4));
}

}  // namespace throng
