#include "nav/atlas/line_of_sight.hpp"

#include <mutex>
#include "nav/levels/shapes.hpp"
#include "nav/mesh/query.hpp"
#include "nav/sight/triangle_tree.hpp"

namespace throng::nav {
namespace {

void add_prism(Level& level, const Patch& patch) {
  const float low = patch.bounds.low.y;
  const float high = patch.bounds.high.y;
  const Vec2 first = patch.outline.front();
  Vec2 from = patch.outline.back();
  for (const Vec2 to : patch.outline) {
    add_quad(level, at_height(from, low), at_height(to, low), at_height(to, high),
             at_height(from, high));
    for (const float y : {low, high}) {
      add_quad(level, at_height(first, y), at_height(from, y), at_height(to, y),
               at_height(first, y));
    }
    from = to;
  }
}

/// A floor for each polygon, and a wall as high as the headroom beyond each edge with no neighbour.
Level level_of(const Mesh& mesh) {
  Level level;
  const Vec3 up{0, mesh.headroom_m(), 0};
  for (const PolyRef ref : mesh.ground()) {
    const Polygon& polygon = mesh.polygon(ref);
    const Vec3 centre = mesh.place_at(ref, polygon.centre()).point;
    for (std::size_t corner = 0; corner < polygon.corner_count; ++corner) {
      const Vec3 from = mesh.place_at(ref, polygon.corners[corner]).point;
      const Vec3 to =
          mesh.place_at(ref, polygon.corners[(corner + 1) % polygon.corner_count]).point;
      add_quad(level, centre, from, to, centre);
      const auto is_on_edge = [&](const Portal& portal) {
        return distance(nearest_on_segment(portal.middle(), flat(from), flat(to)),
                        portal.middle()) < hairline_m(portal.middle());
      };
      if (std::none_of(mesh.portals(ref).begin(), mesh.portals(ref).end(), is_on_edge)) {
        const Vec3 out = unit_or(at_height(left_of(flat(from - to)), 0), {}) * mesh.radius_m();
        add_quad(level, from, to, to + out, from + out);
        add_quad(level, from + out, to + out, to + out + up, from + out + up);
      }
    }
  }
  return level;
}

std::shared_ptr<const TriangleTree> tree_of(std::span<const Solid> solids) {
  Level level;
  for (const Solid& solid : solids) {
    add_prism(level, Patch::round(solid, 0, banned));
  }
  return solids.empty() ? nullptr : std::make_shared<const TriangleTree>(level);
}

}  // namespace

/// Obstacles may be many and change often, so their tree is made only if something is swept.
class LineOfSight::Clutter {
 public:
  explicit Clutter(std::span<const Solid> solids) : solids_(solids.begin(), solids.end()) {}

  const TriangleTree& tree() const {
    std::call_once(is_made_, [&] { tree_ = tree_of(solids_); });
    return *tree_;
  }

 private:
  std::vector<Solid> solids_;
  mutable std::once_flag is_made_;
  mutable std::shared_ptr<const TriangleTree> tree_;
};

LineOfSight::LineOfSight(const Level& level, const std::shared_ptr<const Ground>& ground) {
  if (level.triangles.empty()) {
    mesh_ = std::make_shared<const Mesh>(ground, MeshRules());
    level_ = std::make_shared<const TriangleTree>(level_of(*mesh_));
  } else {
    level_ = std::make_shared<const TriangleTree>(level);
  }
}

LineOfSight LineOfSight::with(std::span<const Solid> doors,
                              std::span<const Solid> obstacles) const {
  LineOfSight sight = *this;
  sight.doors_ = tree_of(doors);
  sight.clutter_ = obstacles.empty() ? nullptr : std::make_shared<const Clutter>(obstacles);
  return sight;
}

bool LineOfSight::is_clear(Vec3 from, Vec3 to) const {
  return !(doors_ && doors_->blocks(from, to)) &&
         (mesh_ ? is_clear_over_mesh(from, to) : !level_->blocks(from, to));
}

std::optional<Hit> LineOfSight::sweep(Vec3 from, Vec3 way, float radius_m) const {
  return earlier(earlier(level_->sweep(from, way, radius_m),
                         doors_ ? doors_->sweep(from, way, radius_m) : std::nullopt),
                 clutter_ ? clutter_->tree().sweep(from, way, radius_m) : std::nullopt);
}

bool LineOfSight::is_clear_over_mesh(Vec3 from, Vec3 to) const {
  const Query query(*mesh_);
  // An eye is nearer to a low ceiling than to its own floor, so ground is sought from the knees.
  const auto ground_under = [&](Vec3 eye) {
    return query.nearest(eye - Vec3{0, 0.7F * mesh_->headroom_m(), 0}, placement_reach);
  };
  const auto start = ground_under(from);
  const auto end = ground_under(to);
  if (!start || !end) {
    return false;
  }
  const Vec2 way = flat(end->point - start->point);
  PolyRef last = start->polygon;
  const float open = query.walk(*start, flat(end->point), [&](const Portal& portal) {
    const Vec2 run = portal.left - portal.right;
    const float share =
        std::clamp(cross(portal.right - flat(start->point), run) / cross(way, run), 0.0F, 1.0F);
    last = portal.to;
    return mesh_->height(last, flat(start->point) + way * share) <=
           from.y + (to.y - from.y) * share;
  });
  return open >= 1 &&
         std::abs(mesh_->height(last, flat(end->point)) - end->point.y) < mesh_->headroom_m() / 2;
}

}  // namespace throng::nav
