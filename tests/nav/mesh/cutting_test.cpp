#include "core/trig.hpp"
#include "nav/baking/bake.hpp"
#include "nav/levels/generate.hpp"
#include "nav/mesh/query.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::nav {
namespace {

std::vector<Solid> scatter(int count, Vec2 centre, float within_m, RandomStream& random) {
  std::vector<Solid> solids;
  while (std::ssize(solids) < count) {
    const float width_m = random.between(0.1F, 9);
    const Vec3 position = at_height(centre + random.in_disc(within_m), 0);
    // Some lie square to the tiles and on whole metres, so that their edges meet the mesh's.
    const Vec3 whole{std::round(position.x), 0, std::round(position.z)};
    const std::array<Solid, 3> kinds{
        {{SolidKind::cylinder, position, {width_m, 2, width_m}},
         {SolidKind::box, position, {width_m, 2, random.between(0.1F, 9)}, random.between(0, 360)},
         {SolidKind::box, whole, {3, 2, 1}, 90}}};
    solids.push_back(kinds.at(random.below(3)));
  }
  return solids;
}

/// As seen from above; 0 or less inside.
float distance_to(const Solid& solid, Vec2 point) {
  const Vec2 offset = point - flat(solid.position);
  if (solid.kind == SolidKind::cylinder) {
    return length(offset) - solid.size.x / 2;
  }
  const Vec2 ahead = direction_of(solid.yaw);
  return length(Vec2{std::max(std::abs(cross(ahead, offset)) - solid.size.x / 2, 0.0F),
                     std::max(std::abs(dot(ahead, offset)) - solid.size.z / 2, 0.0F)});
}

bool is_on(const Mesh& mesh, Vec2 point) {
  return Query(mesh).nearest(at_height(point, 0), {0.03F, 0.5F}).has_value();
}

}  // namespace

TEST_CASE(
    "obstacles take away just the ground that a body cannot stand on, and the rest stays joined") {
  const Vec2 centre = GENERATE(Vec2{}, Vec2{6000, -9000});
  Level level = generate_level("town", 2, 144);
  for (Vec3& vertex : level.vertices) {
    vertex = vertex + at_height(centre, 0);
  }
  const Mesh whole(bake("town", level, {.radius_m = 0.5F}));
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  const std::vector<Solid> solids = scatter(120, centre, 70, random);
  const Mesh cut(whole, solids);
  const auto clearance_m = [&](Vec2 point) {
    float least = HUGE_VALF;
    for (const Solid& solid : solids) {
      least = std::min(least, distance_to(solid, point));
    }
    return least;
  };

  int clear_walks = 0;
  for (int round = 0; round < 6000; ++round) {
    const Place place =
        Query(whole)
            .random_place(at_height(centre, 0), 70, whole.largest_island(), 99, random)
            .value();
    const Vec2 point = flat(place.point);
    CAPTURE(point.x, point.z);
    if (clearance_m(point) < 0.45F || clearance_m(point) > 0.72F) {
      REQUIRE(is_on(cut, point) == (clearance_m(point) > 0.5F));
    }
    const Vec2 to = point + random.direction() * (clearance_m(point) - 0.75F);
    Trail trail;
    if (clearance_m(point) > 1 && Query(whole).cast(place, to, trail) >= 1) {
      const Place start = cut.nearest_piece(place);
      REQUIRE(Query(cut).walk(start, to, [](const Portal&) { return true; }) >= 1);
      ++clear_walks;
    }
  }
  CHECK(clear_walks > 1000);

  for (const PolyRef ref : cut.ground()) {
    REQUIRE(cut.polygon(ref).area() > 0);
    for (const Portal& portal : cut.portals(ref)) {
      const Portal* back = cut.portal(portal.to, ref);
      REQUIRE(back != nullptr);
      REQUIRE(distance(back->left, portal.right) < 0.01F);
    }
  }
}

TEST_CASE("a mesh depends on its obstacles, and not on the changes that led to them") {
  const Mesh open(bake("field", test::yard(600, 600), {.cell_m = 1}));
  RandomStream random(2, EntityId::none, Tick{}, Purpose::test);
  std::vector<Solid> solids;
  Mesh changed = open;
  for (int round = 0; round < 80; ++round) {
    solids.insert(solids.begin() + random.below(static_cast<std::uint32_t>(solids.size() + 1)),
                  scatter(1, {}, 50, random)[0]);
    if (round % 3 == 2) {
      solids.erase(solids.begin() + random.below(static_cast<std::uint32_t>(solids.size())));
    }
    changed = Mesh(changed, solids);
  }
  const Mesh direct(open, {solids.rbegin(), solids.rend()});
  const Mesh cleared(changed, {});
  REQUIRE(open.cluster_count() > 2);
  CHECK(direct.walkable_area() < open.walkable_area() - 500);
  for (std::size_t number = 0; number < open.cluster_count(); ++number) {
    CHECK(*changed.cluster(number) == *direct.cluster(number));
    CHECK(*cleared.cluster(number) == *open.cluster(number));
  }
}

TEST_CASE("a change rebuilds only the clusters near it") {
  const Mesh before(bake("town", generate_level("town", 1, 360), {.cell_m = 0.5F}));
  const Mesh after(before, {{SolidKind::cylinder, {-168, 0, -160}, {2, 2, 2}}});
  std::size_t rebuilt = 0;
  for (std::size_t number = 0; number < before.cluster_count(); ++number) {
    rebuilt += before.cluster(number) != after.cluster(number) ? 1 : 0;
  }
  CHECK(before.cluster_count() > 8);
  CHECK(rebuilt == 1);
}

TEST_CASE("an obstacle cuts only the floor that it stands on") {
  Level level = test::yard(30, 30);
  add_floor(level, {{}, 20, 20}, 3);
  const Mesh whole(bake("floors", level, {}));
  const auto floors_left = [&](float y) {
    const Mesh cut(whole, {{SolidKind::box, {0, y, 0}, {2, 3, 2}}});
    return std::pair(Query(cut).nearest({}, {0, 1}).has_value(),
                     Query(cut).nearest({0, 3, 0}, {0, 1}).has_value());
  };
  CHECK(floors_left(0) == std::pair(false, true));
  CHECK(floors_left(3) == std::pair(true, false));
}

TEST_CASE("past the pieces that one polygon can have, obstacles still block") {
  const Mesh open(bake("field", test::yard(200, 200), {.cell_m = 1, .tile_m = 200}));
  std::vector<Solid> posts;
  for (int post = 0; post < 900; ++post) {
    const int row = post / 30;
    posts.push_back({SolidKind::cylinder,
                     {6 * static_cast<float>(post % 30) - 87, 0, 6 * static_cast<float>(row) - 87},
                     {1, 2, 1}});
  }
  const Mesh cut(open, posts);
  CHECK(cut.walkable_area() > 0);
  CHECK(std::none_of(posts.begin(), posts.end(),
                     [&](const Solid& post) { return is_on(cut, flat(post.position)); }));
}

}  // namespace throng::nav
