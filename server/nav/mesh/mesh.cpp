#include "nav/mesh/mesh.hpp"

#include <algorithm>
#include <iterator>

namespace throng::nav {

Mesh::Mesh(const Map& map) : Mesh(std::make_shared<const Ground>(map, 0), {}) {}

Mesh::Mesh(std::shared_ptr<const Ground> ground, MeshRules rules, std::vector<Solid> obstacles)
    : ground_(std::move(ground)),
      layout_(std::make_shared<const Layout>(lay_out(*ground_, std::move(rules)))),
      obstacles_(std::move(obstacles)) {
  build(nullptr);
}

Mesh::Mesh(const Mesh& before, std::vector<Solid> obstacles)
    : ground_(before.ground_), layout_(before.layout_), obstacles_(std::move(obstacles)) {
  build(&before);
}

void Mesh::build(const Mesh* before) {
  facets_ = ground_->baked().facets.data();
  baked_mask_ = (1U << ground_->ref_bits()) - 1;
  std::stable_sort(obstacles_.begin(), obstacles_.end());
  const auto patch_of = [&](const Solid& solid) { return Patch::round(solid, radius_m(), banned); };
  if (before != nullptr) {
    std::vector<Solid> changed;
    std::set_symmetric_difference(obstacles_.begin(), obstacles_.end(), before->obstacles_.begin(),
                                  before->obstacles_.end(), std::back_inserter(changed));
    for (const Solid& solid : changed) {
      changes_.push_back({patch_of(solid).bounds,
                          !std::binary_search(obstacles_.begin(), obstacles_.end(), solid)});
    }
  }
  std::vector<Patch> holes;
  std::transform(obstacles_.begin(), obstacles_.end(), std::back_inserter(holes), patch_of);
  std::vector<const Patch*> patches;
  for (const std::vector<Patch>* list : {&layout_->rules.volumes, &std::as_const(holes)}) {
    for (const Patch& patch : *list) {
      patches.push_back(&patch);
    }
  }

  std::uint32_t rooms = 0;
  for (std::uint32_t number = 0; number < ground_->cluster_count(); ++number) {
    std::shared_ptr<const Cluster> cluster =
        before != nullptr ? before->clusters_[number] : nullptr;
    const auto is_near = [&](const Change& change) {
      return overlap(change.bounds, ground_->reach_of(number));
    };
    if (!cluster || std::any_of(changes_.begin(), changes_.end(), is_near)) {
      Cluster built = build_cluster(*ground_, number, layout_->rules.area_costs, patches);
      if (!cluster || built != *cluster) {
        cluster = std::make_shared<const Cluster>(std::move(built));
      }
    }
    slots_.push_back(
        {cluster->polygons.data(), cluster->portals.data(), cluster.get(), index_count_, rooms});
    index_count_ += static_cast<std::uint32_t>(cluster->polygons.size());
    rooms += static_cast<std::uint32_t>(cluster->room_areas.size());
    clusters_.push_back(std::move(cluster));
  }
  islands_.resize(rooms);

  float least = banned;
  float most = 0;
  for (const auto& cluster : clusters_) {
    for (const float cost : cluster->costs) {
      least = std::min(least, cost);
      most = std::max(most, cost == banned ? 0 : cost);
    }
  }
  least_cost_ = least == banned ? 1 : least;
  is_even_ = least >= most;
  place_links(holes);
  find_islands();
}

std::vector<PolyRef> Mesh::ground() const {
  std::vector<PolyRef> refs;
  for (const auto& cluster : clusters_) {
    std::remove_copy(cluster->refs.begin(), cluster->refs.end(), std::back_inserter(refs),
                     PolyRef::none);
  }
  return refs;
}

bool Mesh::is_ground(PolyRef ref) const {
  return cluster_of(ref) < slots_.size() &&
         raw(ref) % (1U << bits_within_cluster) + 1 < slot_of(ref).cluster->piece_starts.size() &&
         place_of(ref) < slot_of(ref).cluster->refs.size() &&
         slot_of(ref).cluster->refs[place_of(ref)] == ref;
}

std::span<const PolyRef> Mesh::pieces_of(PolyRef ref) const {
  const Cluster& cluster = *slot_of(ref).cluster;
  const std::uint32_t index = raw(ref) % (1U << bits_within_cluster);
  const std::span<const PolyRef> refs = cluster.refs;
  return refs[index] != PolyRef::none
             ? refs.subspan(index, 1)
             : refs.first(cluster.piece_starts[index + 1]).subspan(cluster.piece_starts[index]);
}

Place Mesh::nearest_piece(const Place& place) const {
  Place best{place.point};
  float least = HUGE_VALF;
  for (const PolyRef ref : pieces_of(place.polygon)) {
    const Vec2 spot = polygon(ref).nearest(flat(place.point));
    if (const float squared = length_squared(spot - flat(place.point)); squared < least) {
      least = squared;
      best = place_at(ref, spot);
    }
  }
  return best;
}

double Mesh::walkable_area() const {
  double area = 0;
  for (const auto& cluster : clusters_) {
    for (const Polygon& each : cluster->polygons) {
      area += each.area();
    }
  }
  return area;
}

}  // namespace throng::nav
