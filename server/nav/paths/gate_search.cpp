#include "nav/paths/gate_search.hpp"

#include <algorithm>
#include <utility>

namespace throng::nav {
namespace {

constexpr std::uint32_t no_gate = Hierarchy::no_gate;

/// Trusting the estimate this much more makes a search several times shorter. It bounds how much
/// longer than the best a way can be, and the usual loss is a small part of that.
constexpr float haste = 1.07F;

}  // namespace

void GateSearch::begin(const Hierarchy& hierarchy, const Place& goal, const Estimate& estimate) {
  hierarchy_ = &hierarchy;
  estimate_ = &estimate;
  goal_ = goal;
  if (++search_ == 0) {
    touched_.clear();
    search_ = 1;
  }
  touched_.resize(std::max(touched_.size(), hierarchy.mesh().cluster_count()));
  labels_.resize(std::max(labels_.size(), hierarchy.nodes().size()));
  offers_.resize(labels_.size());
  open_.clear();
  work_ = 0;
  const std::uint32_t cluster = hierarchy.mesh().cluster_of(goal.polygon);
  touch(cluster);
  for (std::uint32_t gate = 0; gate < hierarchy.table(cluster).gates.size(); ++gate) {
    const std::uint32_t entry = hierarchy.first_node(cluster) + gate;
    if (const float cost = cost_between(goal, entry); cost < offers_[entry]) {
      offer(entry, cost, no_gate);
    }
  }
}

void GateSearch::touch(std::uint32_t cluster) {
  if (std::exchange(touched_[cluster], search_) == search_) {
    return;
  }
  const std::uint32_t first = hierarchy_->first_node(cluster);
  for (std::size_t node = first; node < first + hierarchy_->table(cluster).gates.size(); ++node) {
    labels_[node] = {};
    offers_[node] = hierarchy_->nodes()[node].behind == no_gate ? -1 : HUGE_VALF;
  }
}

float GateSearch::cost_between(const Place& place, std::uint32_t node) const {
  const Mesh& mesh = hierarchy_->mesh();
  const Hierarchy::Node& gate = hierarchy_->nodes()[node];
  const Signpost& post =
      hierarchy_->table(gate.cluster)
          .signposts_to(node - hierarchy_->first_node(gate.cluster))[mesh.place_of(place.polygon)];
  const Vec2 offset = flat(place.point) - mesh.polygon(place.polygon).centre();
  const Vec2 away{static_cast<float>(post.away_x), static_cast<float>(post.away_z)};
  return std::max(post.cost + mesh.cost(place.polygon) * dot(offset, away) / Signpost::unit,
                  mesh.least_cost() * distance(flat(place.point), hierarchy_->gate(node).point));
}

void GateSearch::offer(std::uint32_t entry, float cost, std::uint32_t next) {
  const Hierarchy::Node& node = hierarchy_->nodes()[entry];
  offers_[entry] = cost;
  labels_[entry].next = next;
  open_.push(cost + node.entry_cost + haste * estimate_->to(node.behind_point), entry);
}

void GateSearch::expand(std::uint32_t entry) {
  const Hierarchy::Node& node = hierarchy_->nodes()[entry];
  const float cost = labels_[entry].cost = std::exchange(offers_[entry], -1) + node.entry_cost;
  const std::uint32_t cluster = hierarchy_->nodes()[node.behind].cluster;
  const std::uint32_t first = hierarchy_->first_node(cluster);
  const ClusterTable& table = hierarchy_->table(cluster);
  const auto count = static_cast<std::uint32_t>(table.gates.size());
  const float* crossings = &table.crossings[std::size_t{node.behind - first} * count];
  touch(cluster);
  // Which gates gain is hard to predict, so they are listed without a branch.
  gainers_.resize(std::max<std::size_t>(gainers_.size(), count + 1));
  std::uint32_t* end = gainers_.data();
  const float* offers = &offers_[first];
  for (std::uint32_t gate = 0; gate < count; ++gate) {
    *end = gate;
    end += static_cast<std::size_t>(cost + crossings[gate] < offers[gate]);
  }
  for (const std::uint32_t gate : std::span(gainers_.data(), end)) {
    if (first + gate != node.behind) {
      offer(first + gate, cost + crossings[gate], entry);
    }
  }
  work_ += 4 + count / 8;
}

std::uint32_t GateSearch::first_gate(const Place& start) {
  const std::span<const Hierarchy::Node> nodes = hierarchy_->nodes();
  const std::uint32_t cluster = hierarchy_->mesh().cluster_of(start.polygon);
  std::uint32_t best = no_gate;
  float least = HUGE_VALF;
  const auto consider = [&](std::uint32_t entry) {
    if (const float cost = labels_[entry].cost + cost_between(start, nodes[entry].behind);
        cost < least) {
      least = cost;
      best = entry;
    }
  };
  for (const Hierarchy::Node& exit :
       nodes.subspan(hierarchy_->first_node(cluster), hierarchy_->table(cluster).gates.size())) {
    if (exit.ahead != no_gate && touched_[nodes[exit.ahead].cluster] == search_ &&
        labels_[exit.ahead].cost < least) {
      consider(exit.ahead);
    }
  }
  while (!open_.empty() && open_.least_key() < least) {
    if (const std::uint32_t entry = open_.pop(); offers_[entry] >= 0) {
      expand(entry);
      if (nodes[nodes[entry].behind].cluster == cluster) {
        consider(entry);
      }
    }
  }
  return best;
}

void GateSearch::walk_to_gate(PolyRef from, std::uint32_t node,
                              std::vector<PolyRef>& polygons) const {
  const Mesh& mesh = hierarchy_->mesh();
  const std::uint32_t number = hierarchy_->nodes()[node].cluster;
  const Cluster& cluster = *mesh.cluster(number);
  const auto posts = hierarchy_->table(number).signposts_to(node - hierarchy_->first_node(number));
  const std::uint32_t end = mesh.place_of(hierarchy_->gate(node).polygon);
  polygons.assign(1, from);
  for (std::uint32_t place = mesh.place_of(from); place != end;) {
    place = posts[place].next;
    polygons.push_back(cluster.refs[place]);
    __builtin_prefetch(&cluster.polygons[place]);
  }
}

bool GateSearch::find(const Place& start, Corridor& corridor) {
  std::uint32_t entry = first_gate(start);
  if (entry == no_gate) {
    return false;
  }
  // Each cluster's signposts are a chain of cache misses; this way they overlap.
  for (std::uint32_t each = entry; each != no_gate; each = labels_[each].next) {
    const std::uint32_t exit = hierarchy_->nodes()[each].behind;
    const std::uint32_t cluster = hierarchy_->nodes()[exit].cluster;
    const auto posts =
        hierarchy_->table(cluster).signposts_to(exit - hierarchy_->first_node(cluster));
    for (std::size_t place = 0; place < posts.size(); place += 64 / sizeof(Signpost)) {
      __builtin_prefetch(&posts[place]);
    }
  }
  for (PolyRef from = start.polygon;; entry = labels_[entry].next) {
    const std::uint32_t exit = hierarchy_->nodes()[entry].behind;
    walk_to_gate(from, exit, stretch_);
    for (const PolyRef polygon : stretch_) {
      corridor.step_to(polygon);
    }
    from = hierarchy_->gate(entry).polygon;
    if (const Passage passage = hierarchy_->gate(exit).passage; passage != Passage::none) {
      corridor.hop_to(from, passage);
    }
    if (labels_[entry].next == no_gate) {
      break;
    }
  }
  walk_to_gate(goal_.polygon, entry, stretch_);
  std::for_each(stretch_.rbegin(), stretch_.rend(),
                [&](PolyRef polygon) { corridor.step_to(polygon); });
  // Each polygon's portals are a cache miss for whoever finds the corners; this way they overlap.
  for (const PolyRef polygon : corridor.polygons) {
    __builtin_prefetch(hierarchy_->mesh().portals(polygon).data());
  }
  return true;
}

}  // namespace throng::nav
