/// The part of `Mesh` that says what leads where: its links and its islands.

#include <algorithm>

#include "nav/mesh/mesh.hpp"
#include "nav/mesh/partition.hpp"

namespace throng::nav {
namespace {

/// A link's end that is this far inside an obstacle, or inside banned ground, is shut.
constexpr float covered_m = 0.3F;

Place find_end(const Ground& ground, Vec3 point, float reach_m) {
  Place best{point};
  float least = HUGE_VALF;
  ground.for_polygons_near(flat(point), reach_m, [&](PolyRef ref) {
    const Polygon& polygon = ground[ref].polygon;
    const Vec2 spot = polygon.nearest(flat(point));
    const float across_m = distance(spot, flat(point));
    const float rise_m = std::abs(ground.height(polygon, spot) - point.y);
    // Height counts double, since an end is often at the brink of one floor and over another.
    const float cost = across_m + 2 * rise_m;
    if (across_m <= reach_m && rise_m <= std::max(reach_m, 2.0F) && cost < least) {
      least = cost;
      best = {at_height(spot, 0), ref};
    }
  });
  return best;
}

}  // namespace

Mesh::Layout Mesh::lay_out(const Ground& ground, MeshRules rules) {
  Layout layout{std::move(rules)};
  layout.links = layout.rules.links;
  layout.links.insert(layout.links.end(), ground.baked().links.begin(), ground.baked().links.end());
  for (const Link& link : layout.links) {
    for (const Vec3 end : {link.from, link.to}) {
      layout.baked_ends.push_back(find_end(ground, end, link.reach_m + ground.radius_m()));
    }
  }
  return layout;
}

float Mesh::cost(Passage passage) const {
  const float factor = layout_->rules.link_costs[raw(link(passage).kind)];
  const bool is_open =
      !is_barred_[raw(passage) / 2] && start_of(passage).polygon != PolyRef::none &&
      end_of(passage).polygon != PolyRef::none && (raw(passage) % 2 == 0 || link(passage).two_way);
  return is_open && factor != banned ? factor * link(passage).cost : banned;
}

void Mesh::place_links(std::span<const Patch> holes) {
  for (const Place& baked : layout_->baked_ends) {
    const Place end = baked.polygon == PolyRef::none ? baked : nearest_piece(baked);
    link_ends_.push_back(distance(flat(end.point), flat(baked.point)) < covered_m ? end : Place{});
  }
  for (const Link& each : layout_->links) {
    const Vec3 waist{0, 1, 0};
    Bounds span;
    span.include(each.from);
    span.include(each.to);
    bool is_barred = false;
    for (std::size_t index = 0; index < holes.size() && each.kind != LinkKind::teleport; ++index) {
      is_barred =
          is_barred ||
          (obstacles_[index].bars_links && overlap(holes[index].bounds, span) &&
           Patch::round(obstacles_[index], 0, banned).meets(each.from + waist, each.to + waist));
    }
    is_barred_.push_back(is_barred);
  }
  for (std::uint32_t number = 0; number < link_ends_.size(); ++number) {
    const Passage passage{number};
    if (cost(passage) != banned) {
      landings_.emplace_back(end_of(passage).polygon, passage);
    }
    if (cost(passage) <
        least_cost_ * distance(flat(start_of(passage).point), flat(end_of(passage).point))) {
      shortcuts_.push_back(passage);
    }
  }
  std::sort(landings_.begin(), landings_.end());
}

void Mesh::find_islands() {
  Partition joined(islands_.size());
  for (const auto& cluster : clusters_) {
    for (const Cluster::Exit& exit : cluster->exits) {
      joined.join(room_of(exit.from), room_of(exit.portal.to));
    }
  }
  island_areas_.resize(islands_.size());
  std::uint32_t room = 0;
  for (const auto& cluster : clusters_) {
    for (const float area : cluster->room_areas) {
      islands_[room] = Island{joined.first_of(room)};
      island_areas_[joined.first_of(room++)] += area;
    }
  }

  const auto ends_of = [&](Passage passage) {
    return std::pair(joined.first_of(room_of(start_of(passage).polygon)),
                     joined.first_of(room_of(end_of(passage).polygon)));
  };
  for (const auto& [polygon, passage] : landings_) {
    if (link(passage).two_way) {
      joined.join(ends_of(passage).first, ends_of(passage).second);
    }
  }
  for (room = 0; room < islands_.size(); ++room) {
    regions_.push_back(joined.first_of(room));
  }
  for (const auto& [polygon, passage] : landings_) {
    if (const auto ends = ends_of(passage); ends.first != ends.second) {
      one_ways_.push_back(ends);
    }
  }
  std::sort(one_ways_.begin(), one_ways_.end());
  one_ways_.erase(std::unique(one_ways_.begin(), one_ways_.end()), one_ways_.end());

  const auto largest = std::max_element(island_areas_.begin(), island_areas_.end());
  if (largest != island_areas_.end() && *largest > 0) {
    largest_island_ = Island{static_cast<std::uint32_t>(largest - island_areas_.begin())};
  }
}

bool Mesh::leads_to(Island from, Island to) const {
  const std::uint32_t wanted = regions_[raw(to)];
  if (regions_[raw(from)] == wanted || one_ways_.empty()) {
    return regions_[raw(from)] == wanted;
  }
  // Scratch space, all false again between calls.
  thread_local std::vector<bool> is_seen;
  thread_local std::vector<std::uint32_t> seen;
  is_seen.resize(std::max(is_seen.size(), regions_.size()));
  seen.assign(1, regions_[raw(from)]);
  for (std::size_t next = 0; next < seen.size() && !is_seen[wanted]; ++next) {
    const std::uint32_t region = seen[next];
    for (auto way = std::lower_bound(one_ways_.begin(), one_ways_.end(), std::pair(region, 0U));
         way != one_ways_.end() && way->first == region; ++way) {
      if (!is_seen[way->second]) {
        is_seen[way->second] = true;
        seen.push_back(way->second);
      }
    }
  }
  const bool leads = is_seen[wanted];
  for (const std::uint32_t region : seen) {
    is_seen[region] = false;
  }
  return leads;
}

}  // namespace throng::nav
