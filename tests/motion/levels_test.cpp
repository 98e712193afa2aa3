// Roamers on other people's levels, judged by Detour's own queries and by the levels' triangles
// rather than by the code that moves them.

#include <DetourNavMeshQuery.h>
#include <fmt/core.h>

#include <array>
#include <map>

#include "content/files.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/mesh/detour_mesh.hpp"
#include "sim/content.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

class MeshJudge {
 public:
  explicit MeshJudge(const nav::Map& map) : mesh_(nav::make_detour_mesh(map)) {
    query_.init(mesh_.get(), 256);
  }

  /// The polygons whose surface passes through the point. On an edge there are several.
  std::vector<dtPolyRef> under(Vec3 point) const {
    constexpr std::array extents{0.05F, 2.0F, 0.05F};
    std::array<dtPolyRef, 64> near{};
    int count = 0;
    query_.queryPolygons(&point.x, extents.data(), &filter_, near.data(), &count, near.size());
    std::vector<dtPolyRef> found;
    for (const dtPolyRef ref : std::span(near).first(count)) {
      Vec3 closest;
      query_.closestPointOnPoly(ref, &point.x, &closest.x, nullptr);
      if (distance(flat(closest), flat(point)) < 0.01F && std::abs(closest.y - point.y) < 0.1F) {
        found.push_back(ref);
      }
    }
    return found;
  }

  /// Whether a walk of about `reach_m` over linked polygons leads from one set to the other.
  bool joins(const std::vector<dtPolyRef>& from, const std::vector<dtPolyRef>& to, Vec3 start,
             float reach_m) const {
    const auto meets = [&](std::span<const dtPolyRef> some) {
      return std::find_first_of(some.begin(), some.end(), to.begin(), to.end()) != some.end();
    };
    return meets(from) || std::any_of(from.begin(), from.end(), [&](dtPolyRef ref) {
             std::array<dtPolyRef, 128> near{};
             int count = 0;
             query_.findPolysAroundCircle(ref, &start.x, reach_m, &filter_, near.data(), nullptr,
                                          nullptr, &count, near.size());
             return meets(std::span(near).first(count));
           });
  }

 private:
  nav::DetourMesh mesh_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
};

/// Tells whether a short segment passes through any of a level's triangles.
class WallJudge {
 public:
  explicit WallJudge(const nav::Level& level) {
    for (const nav::Triangle& triangle : level.triangles) {
      const Face face{level.vertices[triangle[0]], level.vertices[triangle[1]],
                      level.vertices[triangle[2]]};
      Bounds box;
      for (const Vec3 corner : face) {
        box.include(corner);
      }
      for (int x = cell(box.low.x - 0.5F); x <= cell(box.high.x + 0.5F); ++x) {
        for (int z = cell(box.low.z - 0.5F); z <= cell(box.high.z + 0.5F); ++z) {
          cells_[{x, z}].push_back(face);
        }
      }
    }
  }

  bool is_crossed(Vec3 from, Vec3 to) const {
    const auto found = cells_.find({cell(from.x), cell(from.z)});
    return found != cells_.end() &&
           std::any_of(found->second.begin(), found->second.end(), [&](const Face& face) {
             const auto side = [](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
               return dot(cross(b - a, c - a), d - a) > 0;
             };
             return side(face[0], face[1], face[2], from) != side(face[0], face[1], face[2], to) &&
                    side(from, to, face[0], face[1]) == side(from, to, face[1], face[2]) &&
                    side(from, to, face[1], face[2]) == side(from, to, face[2], face[0]);
           });
  }

 private:
  using Face = std::array<Vec3, 3>;
  static int cell(float metres) { return static_cast<int>(std::floor(metres)); }
  std::map<std::pair<int, int>, std::vector<Face>> cells_;
};

void roam(const std::string& name, float scale) {
  const auto path = public_data("levels/" + name);
  if (!path) {
    return;
  }
  const std::string world = fmt::format(
      "map: {{file: '{}', scale: {}}}\narchetypes: {{roamer: {{brain: roamer, vars: {{roam_radius: "
      "25}}}}}}\n",
      *path, scale);
  const auto mesh = load_text(world).content->atlas->chart({}).mesh;
  const int count = std::min(500, static_cast<int>(mesh->area_of(mesh->largest_island()) / 3));
  Scenario scene(fmt::format("{}spawns: [{{archetype: roamer, count: {}}}]", world, count));
  const nav::Map map = nav::decode_map(name, scene.world().package->map);
  const MeshJudge judge(map);
  const WallJudge walls(map.level);

  std::vector<Seen> last = scene.everyone();
  std::vector<std::vector<dtPolyRef>> stood_on(count);
  int off_mesh = 0;
  int jumps = 0;
  int through_walls = 0;
  double walked_m = 0;
  scene.run(100, [&] {
    const std::vector<Seen> now = scene.everyone();
    for (int npc = 0; npc < count; ++npc) {
      const Vec3 from = last[npc].position;
      const Vec3 to = now[npc].position;
      if (from == to && !stood_on[npc].empty()) {
        continue;
      }
      const std::vector<dtPolyRef> before = std::exchange(stood_on[npc], judge.under(to));
      const float stride_m = distance(flat(from), flat(to));
      off_mesh += stood_on[npc].empty() ? 1 : 0;
      jumps += stride_m > 0.18F || std::abs(to.y - from.y) > 1.2F ||
                       (!before.empty() && !judge.joins(before, stood_on[npc], from, 0.3F))
                   ? 1
                   : 0;
      through_walls += walls.is_crossed(from + Vec3{0, 1.2F, 0}, to + Vec3{0, 1.2F, 0}) ? 1 : 0;
      walked_m += stride_m;
    }
    last = now;
  });
  CHECK(count >= 20);
  CHECK(scene.count(EventKind::stuck) <= count / 20);
  CHECK(off_mesh == 0);
  CHECK(jumps == 0);
  CHECK(through_walls == 0);
  CHECK(walked_m / count > 100);
}

/// Walkers and flyers take motions at random, at one another, and are knocked about meanwhile.
void cavort(const std::string& map_keys) {
  Scenario scene("map: " + map_keys + R"yaml(
factions: {folk: {hostile: [folk]}}
archetypes:
  walker: {brain: mix, faction: folk, speed: 5, hp: 1e9, physics: {restitution: 0.4}}
  flyer: {extends: walker, body: flyer}
spawns: [{archetype: walker, count: 40}, {archetype: flyer, count: 12}]
brains:
  mix:
    vars: {spot: nowhere}
    tree:
      - set: {spot: "position + [random_between(-9, 9), random_between(-2, 2), random_between(-9, 9)]"}
      - timeout:
          seconds: random_between(0.5, 4)
          do:
            random:
              - seek
              - seek: {to: spot, by: blend, noise: 3}
              - seek: {to: spot, by: turn}
              - seek: {to: spot, by: axes}
              - seek: {to: spot, by: ease}
              - dash: {to: spot, windup: 0.2, speed: 9}
              - dash: {impulse: 300, speed: 9}
              - leap: {to: spot}
              - orbit: {around: spot, cross_radius: 2}
              - follow_curve: {offset: ["5 * sin(90 * t)", "sin(50 * t)", "2 * t"], around: spot}
              - glide: {to: spot, weave: 0.5, seconds: 4}
              - root_motion: {keys: [[0, 0, 0, 0], [1, 2, 1, 5, 90]]}
              - drift: {around: spot}
              - amble
              - wander
              - move_to: spot
              - footwork
              - flee
              - elude
              - blend: [{seek: {to: spot}}, avoid, drift]
              - prioritise: [avoid, {orbit: {around: spot}}]
              - [{push: {target: nearest, impulse: 450, angle: "random_between(0, 60)"}}, stand]
)yaml");
  const nav::Map map = nav::decode_map(map_keys, scene.world().package->map);
  const MeshJudge judge(map);
  const WallJudge walls(map.level);
  std::vector<Seen> last = scene.everyone();
  std::map<GaitKind, int> gaits;
  int off_mesh = 0;
  int through_walls = 0;
  scene.run(60, [&] {
    const std::vector<Seen> now = scene.everyone();
    REQUIRE(now.size() == last.size());
    for (std::size_t npc = 0; npc < now.size(); ++npc) {
      ++gaits[now[npc].gait];
      const bool is_flyer = npc >= 40;
      const bool is_in_air = now[npc].gait == GaitKind::leap || now[npc].gait == GaitKind::fall;
      off_mesh += !is_flyer && !is_in_air && judge.under(now[npc].position).empty() ? 1 : 0;
      through_walls += is_flyer && walls.is_crossed(last[npc].position, now[npc].position) ? 1 : 0;
    }
    last = now;
  });
  CHECK(off_mesh == 0);
  CHECK(through_walls == 0);
  CHECK(gaits.size() == gait_names.size());
}

}  // namespace

TEST_CASE(
    "under any mix of motions in a valley, walkers keep to the mesh and flyers out of walls") {
  cavort("{generate: {kind: valley, size: 320, seed: 2}}");
}

TEST_CASE("under any mix of motions on other people's levels, they do the same") {
  const auto [name, scale] =
      GENERATE(table<std::string, float>({{"dungeon.obj", 1},
                                          {"nav_test.obj", 1},
                                          {"undulating.obj", 1},
                                          {"godot_level_mesh.obj", 4},
                                          {"redeclipse_institute.obj", 0.05F},
                                          {"tesseract_steelribs.obj", 0.05F}}));
  CAPTURE(name);
  if (const auto path = public_data("levels/" + name)) {
    cavort(fmt::format("{{file: '{}', scale: {}}}", *path, scale));
  }
}

TEST_CASE("roamers keep to the mesh of a dungeon") {
  roam("dungeon.obj", 1);
}
TEST_CASE("roamers keep to the mesh of Recast's test level") {
  roam("nav_test.obj", 1);
}
TEST_CASE("roamers keep to the mesh of hills far from the origin") {
  roam("undulating.obj", 1);
}
TEST_CASE("roamers keep to the mesh of a house") {
  roam("recast4j_house.obj", 1);
}
TEST_CASE("roamers keep to the mesh of Godot's level") {
  roam("godot_level_mesh.obj", 4);
}
TEST_CASE("roamers keep to the mesh of Dutility") {
  roam("redeclipse_dutility.obj", 0.05F);
}
TEST_CASE("roamers keep to the mesh of Institute") {
  roam("redeclipse_institute.obj", 0.05F);
}
TEST_CASE("roamers keep to the mesh of Steel Ribs") {
  roam("tesseract_steelribs.obj", 0.05F);
}

}  // namespace throng::test
