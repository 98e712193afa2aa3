/// The navmesh as one kind of body sees it at one time: its size's ground, with its costs laid on
/// and with obstacles and what it may not enter cut out. So no query needs a filter. It never
/// changes, and threads and worlds share it; a change to the world makes another.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "nav/baking/map.hpp"
#include "nav/mesh/cluster.hpp"
#include "nav/mesh/link.hpp"
#include "nav/mesh/polygon.hpp"

namespace throng::nav {

/// Polygons that can be walked between, with no link, have the same island.
enum class Island : std::uint32_t { any = 0xFFFFFFFF };

/// What one kind of body makes of the ground.
struct MeshRules {
  MeshRules() { area_costs.fill(1); }

  AreaCosts area_costs;
  /// Later ones lie over earlier ones.
  std::vector<Patch> volumes;
  /// Beside those that came with the ground.
  std::vector<Link> links;
  /// By LinkKind: a factor on a link's cost, or `banned`.
  std::array<float, link_kind_names.size()> link_costs{1, 1, 1, 1};

  bool operator==(const MeshRules&) const = default;
};

class Mesh {
 public:
  /// The smallest size of a map from `bake` or `decode_map`, with plain rules.
  explicit Mesh(const Map& map);
  Mesh(std::shared_ptr<const Ground> ground, MeshRules rules, std::vector<Solid> obstacles = {});
  /// The same with these obstacles in place of its own. It shares the clusters that stay alike.
  Mesh(const Mesh& before, std::vector<Solid> obstacles);

  std::size_t tile_count() const { return ground_->tile_count(); }
  /// As baked, and as Detour counts them: with one for each off-mesh link.
  std::size_t polygon_count() const { return ground_->baked().count; }
  /// Square metres, as seen from above.
  double walkable_area() const;
  const Bounds& bounds() const { return ground_->baked().bounds; }
  /// The least height between two floors.
  float headroom_m() const { return ground_->baked().headroom_m; }
  float radius_m() const { return ground_->radius_m(); }
  const Ground& baked() const { return *ground_; }

  /// An obstacle that has come or gone since the mesh that this one was made from.
  struct Change {
    Bounds bounds;
    bool is_opening;
  };
  std::span<const Change> changes() const { return changes_; }

  /// Every polygon that can be stood on.
  std::vector<PolyRef> ground() const;

  /// Whether `ref` names ground. The functions below take only refs that do.
  bool is_ground(PolyRef ref) const;

  /// Whether ground of `before`, which has the same rules, is still here in the same shape.
  bool keeps(const Mesh& before, PolyRef ref) const {
    return slot_of(ref).cluster == before.slot_of(ref).cluster ||
           (is_ground(ref) && polygon(ref).corners == before.polygon(ref).corners);
  }

  /// The ground that is left of the baked polygon that `ref` is, or once was, a piece of.
  std::span<const PolyRef> pieces_of(PolyRef ref) const;

  /// The nearest point of `pieces_of(place.polygon)`. Its polygon is none if there are none.
  Place nearest_piece(const Place& place) const;

  const Polygon& polygon(PolyRef ref) const { return slot_of(ref).polygons[place_of(ref)]; }

  std::span<const Portal> portals(PolyRef ref) const {
    const Polygon& from = polygon(ref);
    return {slot_of(ref).portals + from.first_portal, from.portal_count};
  }

  /// Null if they are not neighbours.
  const Portal* portal(PolyRef from, PolyRef to) const {
    for (const Portal& candidate : portals(from)) {
      if (candidate.to == to) {
        return &candidate;
      }
    }
    return nullptr;
  }

  const Facet* facets_of(const Polygon& polygon) const { return facets_ + polygon.first_facet; }

  /// See `Polygon::height`.
  float height(const Polygon& polygon, Vec2 point, std::uint8_t& facet) const {
    return polygon.facet_count == 0 ? polygon.y : polygon.height(facets_, point, facet);
  }

  float height(PolyRef ref, Vec2 point) const {
    std::uint8_t facet = 0;
    return height(polygon(ref), point, facet);
  }

  Place place_at(PolyRef ref, Vec2 point) const {
    return {at_height(point, height(ref, point)), ref};
  }

  /// What a metre of the polygon costs to walk.
  float cost(PolyRef ref) const {
    return is_even_ ? least_cost_ : slot_of(ref).cluster->costs[place_of(ref)];
  }
  /// No ground is cheaper.
  float least_cost() const { return least_cost_; }

  Island island(PolyRef ref) const { return islands_[room_of(ref)]; }
  float area_of(Island island) const { return island_areas_[raw(island)]; }
  /// Island::any if there is no ground.
  Island largest_island() const { return largest_island_; }
  /// By walking and by links.
  bool leads_to(Island from, Island to) const;

  // Links. Their numbers depend on the rules alone.
  std::size_t passage_count() const { return link_ends_.size(); }
  const Link& link(Passage passage) const { return layout_->links[raw(passage) / 2]; }
  /// Its polygon is none if that end of the link has no ground.
  const Place& start_of(Passage passage) const { return link_ends_[raw(passage)]; }
  const Place& end_of(Passage passage) const { return start_of(way_back(passage)); }
  /// `banned` if it cannot be taken.
  float cost(Passage passage) const;
  /// The passages that can be taken, each with the polygon where it ends, in that order.
  std::span<const std::pair<PolyRef, Passage>> landings() const { return landings_; }
  /// The passages that cost less than any walk between their ends could.
  std::span<const Passage> shortcuts() const { return shortcuts_; }

  // Clusters, for the hierarchy.
  std::size_t cluster_count() const { return clusters_.size(); }
  const std::shared_ptr<const Cluster>& cluster(std::size_t number) const {
    return clusters_[number];
  }
  std::uint32_t cluster_of(PolyRef ref) const {
    return (raw(ref) & baked_mask_) >> bits_within_cluster;
  }
  /// A polygon's place in its cluster.
  std::uint32_t place_of(PolyRef ref) const {
    const std::uint32_t index = raw(ref) % (1U << bits_within_cluster);
    return raw(ref) <= baked_mask_
               ? index
               : slot_of(ref).cluster->piece_starts[index] + (raw(ref) >> ground_->ref_bits()) - 1;
  }
  /// Numbers all polygons from 0 to below `index_count`.
  std::uint32_t index_of(PolyRef ref) const { return slot_of(ref).first_index + place_of(ref); }
  std::uint32_t index_count() const { return index_count_; }
  std::uint32_t room_of(PolyRef ref) const {
    return slot_of(ref).first_room + slot_of(ref).cluster->rooms[place_of(ref)];
  }

 private:
  /// What all meshes of one kind of body have in common.
  struct Layout {
    MeshRules rules;
    std::vector<Link> links;
    /// By Passage: its start on the uncut ground.
    std::vector<Place> baked_ends;
  };

  /// A cluster's arrays, one step nearer than through its pointer.
  struct Slot {
    const Polygon* polygons;
    const Portal* portals;
    const Cluster* cluster;
    std::uint32_t first_index;
    std::uint32_t first_room;
  };

  const Slot& slot_of(PolyRef ref) const { return slots_[cluster_of(ref)]; }
  static Layout lay_out(const Ground& ground, MeshRules rules);
  void build(const Mesh* before);
  void find_islands();
  void place_links(std::span<const Patch> holes);

  std::shared_ptr<const Ground> ground_;
  std::shared_ptr<const Layout> layout_;
  /// Sorted.
  std::vector<Solid> obstacles_;
  std::vector<Change> changes_;
  const Facet* facets_ = nullptr;
  std::uint32_t baked_mask_ = 0;

  std::vector<std::shared_ptr<const Cluster>> clusters_;
  std::vector<Slot> slots_;
  std::uint32_t index_count_ = 0;
  float least_cost_ = 1;
  bool is_even_ = true;

  /// By room. An island's number is that of its first room.
  std::vector<Island> islands_;
  std::vector<float> island_areas_;
  Island largest_island_ = Island::any;
  /// By island: the first of those that two-way links join it to.
  std::vector<std::uint32_t> regions_;
  /// From region to region, sorted.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> one_ways_;

  std::vector<Place> link_ends_;
  /// By link: whether a door stands between its ends.
  std::vector<bool> is_barred_;
  std::vector<std::pair<PolyRef, Passage>> landings_;
  std::vector<Passage> shortcuts_;
};

}  // namespace throng::nav
