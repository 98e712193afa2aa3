#include "core/strip_index.hpp"

#include <numeric>

#include "core/random.hpp"
#include "support/catch.hpp"

namespace throng {

TEST_CASE("an index finds each point within a radius exactly once") {
  const float spread_m = GENERATE(0.0F, 3.0F, 200.0F, 90000.0F);
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  std::vector<Vec3> points(700);
  for (Vec3& point : points) {
    point = at_height(random.in_disc(spread_m), 0);
  }
  std::vector<Row> rows(points.size());
  std::iota(rows.begin(), rows.end(), 0);
  StripIndex index;
  index.build(rows, points, 3, 1);

  int wrong = 0;
  for (int query = 0; query < 200; ++query) {
    const Vec2 centre = random.in_disc(spread_m * 1.2F);
    const float radius = random.between(0.1F, 1 + spread_m / 3);
    std::vector<int> visits(points.size());
    index.for_rows_near(centre, radius, [&](Row row) { ++visits[row]; });
    for (const Row row : rows) {
      const bool inside = distance(flat(points[row]), centre) <= radius;
      wrong += visits[row] > 1 || (inside && visits[row] == 0) ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("an index passes over what is far away") {
  const std::vector<Vec3> points{{0, 0, 0}, {50, 0, 0}, {0, 0, 50}};
  StripIndex index;
  index.build(std::vector<Row>{0, 1, 2}, points, 3, 1);
  std::vector<Row> found;
  index.for_rows_near({49, 1}, 2, [&](Row row) { found.push_back(row); });
  CHECK(found == std::vector<Row>{1});

  index.build({}, points, 3, 1);
  index.for_rows_near({49, 1}, 2, [&](Row row) { found.push_back(row); });
  CHECK(found.size() == 1);
}

}  // namespace throng
