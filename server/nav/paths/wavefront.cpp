#include "nav/paths/wavefront.hpp"

#include <algorithm>
#include <utility>
#include "nav/paths/crossing.hpp"

namespace throng::nav {

void Wavefront::begin(const Mesh& mesh, const Place& source, const Options& options) {
  mesh_ = &mesh;
  options_ = options;
  if (++search_ == 0) {
    marks_.clear();
    search_ = 1;
  }
  marks_.resize(std::max<std::size_t>(marks_.size(), mesh.index_count()));
  settled_ = 0;
  labels_.clear();
  bends_.clear();
  open_.clear();
  add_root(flat(source.point), 0);
  offer({source.polygon}, flat(source.point), 0, 0);
}

bool Wavefront::settle(PolyRef polygon, std::uint32_t limit) {
  if (const Label* known = polygon == PolyRef::none ? nullptr : label(polygon);
      known != nullptr && known->is_settled) {
    return true;
  }
  while (!open_.empty() && settled_ < limit) {
    if (settle_next() == polygon && polygon != PolyRef::none) {
      return true;
    }
  }
  return false;
}

PolyRef Wavefront::settle_next() {
  Label& next = labels_[open_.pop()];
  if (std::exchange(next.is_settled, true)) {
    return PolyRef::none;
  }
  ++settled_;
  const Label from = next;
  if (options_.target && from.polygon == options_.target->polygon) {
    return from.polygon;
  }
  for (const Portal& portal : mesh_->portals(from.polygon)) {
    if (portal.to != from.towards || from.passage != Passage::none) {
      cross_portal(from, portal);
    }
  }
  if (!options_.is_confined && !mesh_->landings().empty()) {
    take_links_back(from);
  }
  return from.polygon;
}

std::uint32_t Wavefront::last_bend(std::uint32_t left, std::uint32_t right, Vec2 point) const {
  // Back along both sides of the funnel, until one of them hides the point or they meet.
  while (left != right) {
    std::uint32_t& tip = left > right ? left : right;
    const Bend& bend = bends_[tip];
    const float turn = cross(bend.point - bends_[bend.parent].point, point - bend.point);
    if (left > right ? turn > 0 : turn < 0) {
      return tip;
    }
    tip = bend.parent;
  }
  return left;
}

std::uint32_t Wavefront::add_bend(const Label& label, Vec2 point, float per_m) {
  for (const std::uint32_t known : {label.left, label.right}) {
    if (bends_[known].point == point) {
      return known;
    }
  }
  const std::uint32_t parent = last_bend(label.left, label.right, point);
  const Bend from = bends_[parent];
  bends_.push_back({point, from.cost + per_m * distance(from.point, point), parent});
  return static_cast<std::uint32_t>(bends_.size() - 1);
}

std::uint32_t Wavefront::add_root(Vec2 point, float cost) {
  const auto root = static_cast<std::uint32_t>(bends_.size());
  bends_.push_back({point, cost, root});
  return root;
}

Wavefront::Approach Wavefront::approach(const Label& label, Vec2 point) const {
  const Bend& bend = bends_[last_bend(label.left, label.right, point)];
  return {bend.point, bend.cost + mesh_->cost(label.polygon) * distance(bend.point, point)};
}

const Wavefront::Label& Wavefront::best_label_for(const Place& place, std::uint32_t limit) {
  const Vec2 point = flat(place.point);
  float least = 0.995F * approach(*label(place.polygon), point).cost;
  while (!open_.empty() && settled_ < limit && open_.least_key() < least) {
    settle_next();
  }
  const Label* best = label(place.polygon);
  for (const Portal& portal : mesh_->portals(place.polygon)) {
    const Label* other = label(portal.to);
    if (other == nullptr || other->towards == place.polygon) {
      continue;
    }
    const Vec2 onward = approach(*other, nearest_on_segment(point, portal.left, portal.right)).from;
    const Vec2 exit = crossing(portal, point, beyond(portal, onward));
    if (const float cost =
            approach(*other, exit).cost + mesh_->cost(place.polygon) * distance(point, exit);
        cost < least) {
      least = cost;
      best = other;
    }
  }
  return *best;
}

Vec2 Wavefront::aim_for(PolyRef polygon) const {
  return options_.target ? flat(options_.target->point) : mesh_->polygon(polygon).centre();
}

void Wavefront::cross_portal(const Label& from, const Portal& portal) {
  if (options_.is_confined && mesh_->cluster_of(portal.to) != mesh_->cluster_of(from.polygon)) {
    return;
  }
  if (const Label* known = label(portal.to); known != nullptr && known->is_settled) {
    return;
  }
  const float per_m = mesh_->cost(from.polygon);
  Label next{portal.to, from.polygon, Passage::none, add_bend(from, portal.left, per_m),
             add_bend(from, portal.right, per_m)};
  const Vec2 aim = beyond(portal, aim_for(portal.to));
  const Bend bend = bends_[last_bend(next.left, next.right, aim)];
  const float next_per_m = mesh_->cost(portal.to);
  const Vec2 entry = next_per_m < per_m
                         ? cheapest_crossing(portal, bend.point, per_m, aim, next_per_m)
                         : crossing(portal, bend.point, aim);
  const float entry_cost = next_per_m < per_m ? approach(from, entry).cost
                                              : bend.cost + per_m * distance(bend.point, entry);
  float first_touch_cost = entry_cost;
  if (!options_.target) {
    const Vec2 nearest = nearest_on_segment(bend.point, portal.left, portal.right);
    first_touch_cost = approach(from, nearest).cost;
  }
  // A line is measured at one cost, so the tree starts anew where the cost changes.
  if (next_per_m != per_m) {
    next.left = next.right = add_root(entry, entry_cost);
  }
  offer(next, entry, entry_cost, first_touch_cost);
}

void Wavefront::take_links_back(const Label& from) {
  const auto landings = mesh_->landings();
  for (auto at =
           std::lower_bound(landings.begin(), landings.end(), std::pair(from.polygon, Passage{0}));
       at != landings.end() && at->first == from.polygon; ++at) {
    const Place& start = mesh_->start_of(at->second);
    const float cost =
        approach(from, flat(mesh_->end_of(at->second).point)).cost + mesh_->cost(at->second);
    const std::uint32_t root = add_root(flat(start.point), cost);
    offer({start.polygon, from.polygon, at->second, root, root}, flat(start.point), cost, cost);
  }
}

void Wavefront::offer(Label label, Vec2 entry, float entry_cost, float first_touch_cost) {
  const auto estimate = [&](Vec2 point) {
    return options_.estimate != nullptr ? options_.estimate->to(point) : 0;
  };
  if (options_.target && label.polygon != options_.target->polygon) {
    label.key = label.score = entry_cost + estimate(entry);
  } else {
    // With no target, a polygon is due when the wave first touches it, but goes to whichever way
    // leads best to its middle.
    label.score = entry_cost + mesh_->cost(label.polygon) * distance(entry, aim_for(label.polygon));
    label.key = options_.target ? label.score : first_touch_cost + estimate(entry);
  }
  Mark& mark = marks_[mesh_->index_of(label.polygon)];
  if (mark.search != search_) {
    mark = {search_, static_cast<std::uint32_t>(labels_.size())};
    labels_.push_back(label);
  } else if (Label& known = labels_[mark.label]; !known.is_settled && label.score < known.score) {
    known = label;
  } else {
    return;
  }
  open_.push(label.key, mark.label);
}

}  // namespace throng::nav
