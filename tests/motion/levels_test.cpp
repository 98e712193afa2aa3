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

}  // namespace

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
