#include "nav/mesh/query.hpp"

#include <DetourNavMeshQuery.h>
#include <DetourNode.h>

#include <new>

#include "core/ids.hpp"

namespace throng::nav {
namespace {

/// Detour clears its whole pool for each search, so most searches use a small one, and only those
/// that run out are repeated in the largest that it allows.
constexpr int few_nodes = 2048;
constexpr int most_nodes = 65535;

using Floats = std::array<float, 3>;

Floats floats(Vec3 point) {
  return {point.x, point.y, point.z};
}

void start(dtNavMeshQuery& query, const Mesh& mesh, int nodes) {
  if (dtStatusFailed(query.init(&mesh.detour(), nodes))) {
    throw std::bad_alloc();
  }
}

class NearestFinder final : public dtPolyQuery {
 public:
  NearestFinder(const Mesh& mesh, Vec3 point, Reach reach, Island island)
      : mesh_(mesh), point_(point), reach_(reach), island_(island) {}

  void process(const dtMeshTile*, dtPoly**, dtPolyRef* refs, int count) override {
    for (int index = 0; index < count; ++index) {
      const PolyRef ref{refs[index]};
      if (island_ == Island::any || mesh_.island(ref) == island_) {
        consider(ref);
      }
    }
  }

  const std::optional<Place>& best() const { return best_; }

 private:
  void consider(PolyRef ref) {
    const Vec2 spot = mesh_.polygon(ref).nearest(flat(point_));
    const float across = distance(spot, flat(point_));
    if (across > reach_.across_m || 2 * across > best_cost_) {
      return;
    }
    const float y = mesh_.height(ref, spot);
    const float cost = 2 * across + std::abs(y - point_.y);
    if (std::abs(y - point_.y) <= reach_.up_and_down_m &&
        (cost < best_cost_ || (cost == best_cost_ && ref < best_->polygon))) {
      best_cost_ = cost;
      best_ = Place{at_height(spot, y), ref};
    }
  }

  const Mesh& mesh_;
  Vec3 point_;
  Reach reach_;
  Island island_;
  float best_cost_ = HUGE_VALF;
  std::optional<Place> best_;
};

}  // namespace

struct Query::Scratch {
  dtQueryFilter filter;
  dtNavMeshQuery small;
  /// Started on first use.
  dtNavMeshQuery large;
  std::vector<dtPolyRef> refs = std::vector<dtPolyRef>(few_nodes);

  void copy_refs(int count, PolyRef* out) const {
    for (int index = 0; index < count; ++index) {
      out[index] = PolyRef{refs[index]};
    }
  }
};

Query::Query(const Mesh& mesh) : mesh_(&mesh), scratch_(std::make_unique<Scratch>()) {
  start(scratch_->small, mesh, few_nodes);
}

Query::Query(Query&&) noexcept = default;
Query::~Query() = default;

std::optional<Place> Query::nearest(Vec3 point, Reach reach, Island island) const {
  NearestFinder finder(*mesh_, point, reach, island);
  // Some tools leave a polygon's inner heights out of its bounding box, hence the extra metre.
  const Floats extents{reach.across_m, reach.up_and_down_m + 1, reach.across_m};
  scratch_->small.queryPolygons(floats(point).data(), extents.data(), &scratch_->filter, &finder);
  return finder.best();
}

std::optional<Place> Query::random_place(Vec3 centre, float radius_m, Island island, int tries,
                                         RandomStream& random) const {
  // Drawing from the part of the disc's square that the mesh spans keeps a huge radius from
  // missing.
  const Bounds& all = mesh_->bounds();
  const Vec2 low{std::max(centre.x - radius_m, all.low.x),
                 std::max(centre.z - radius_m, all.low.z)};
  const Vec2 high{std::min(centre.x + radius_m, all.high.x),
                  std::min(centre.z + radius_m, all.high.z)};
  for (; tries > 0; --tries) {
    const Vec3 point{random.between(low.x, high.x), centre.y, random.between(low.z, high.z)};
    if (distance(flat(point), flat(centre)) <= radius_m) {
      if (const auto place = nearest(point, {0, placement_reach.up_and_down_m}, island)) {
        return place;
      }
    }
  }
  return std::nullopt;
}

Vec2 Query::slide(const Place& from, Vec2 to, Trail& trail) const {
  Floats end = floats(from.point);
  int count = 0;
  const dtStatus status = scratch_->small.moveAlongSurface(
      raw(from.polygon), floats(from.point).data(), floats(at_height(to, from.point.y)).data(),
      &scratch_->filter, end.data(), scratch_->refs.data(), &count,
      static_cast<int>(trail.polygons.size()));
  if (dtStatusFailed(status) || count == 0 || scratch_->refs[0] != raw(from.polygon)) {
    trail.polygons[0] = from.polygon;
    trail.count = 1;
    return flat(from.point);
  }
  scratch_->copy_refs(count, trail.polygons.data());
  trail.count = count;
  return {end[0], end[2]};
}

float Query::cast(const Place& from, Vec2 to, Trail& trail) const {
  dtRaycastHit hit{};
  hit.path = scratch_->refs.data();
  hit.maxPath = static_cast<int>(trail.polygons.size());
  const dtStatus status = scratch_->small.raycast(raw(from.polygon), floats(from.point).data(),
                                                  floats(at_height(to, from.point.y)).data(),
                                                  &scratch_->filter, 0, &hit);
  if (status != DT_SUCCESS || hit.pathCount == 0) {
    trail.polygons[0] = from.polygon;
    trail.count = 1;
    return 0;
  }
  scratch_->copy_refs(hit.pathCount, trail.polygons.data());
  trail.count = hit.pathCount;
  return std::min(hit.t, 1.0F);
}

SearchResult Query::search(const Place& from, const Place& to, std::vector<PolyRef>& corridor) {
  Scratch& scratch = *scratch_;
  corridor.assign(1, from.polygon);
  if (from.polygon == to.polygon) {
    return {true, 1};
  }
  int count = 0;
  std::uint32_t work = 0;
  const auto search_with = [&](const dtNavMeshQuery& query) {
    const dtStatus status = query.findPath(
        raw(from.polygon), raw(to.polygon), floats(from.point).data(), floats(to.point).data(),
        &scratch.filter, scratch.refs.data(), &count, static_cast<int>(scratch.refs.size()));
    work += query.getNodePool()->getNodeCount();
    return status;
  };
  if (dtStatusDetail(search_with(scratch.small), DT_OUT_OF_NODES)) {
    if (scratch.large.getAttachedNavMesh() == nullptr) {
      start(scratch.large, *mesh_, most_nodes);
      scratch.refs.resize(most_nodes);
    }
    search_with(scratch.large);
  }
  if (count > 0) {
    corridor.resize(count);
    scratch.copy_refs(count, corridor.data());
  }
  return {corridor.back() == to.polygon, work};
}

}  // namespace throng::nav
