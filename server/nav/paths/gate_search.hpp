/// A* over a hierarchy's gates, outwards from a goal. It goes on from where it stopped, so any
/// number of starts can share it: it is then a Dijkstra field, grown only as far as they need.
#pragma once

#include <cstdint>
#include <vector>

#include "nav/paths/estimate.hpp"
#include "nav/paths/float_queue.hpp"
#include "nav/paths/hierarchy.hpp"
#include "nav/paths/path.hpp"

namespace throng::nav {

class GateSearch {
 public:
  /// Both must outlive the search.
  void begin(const Hierarchy& hierarchy, const Place& goal, const Estimate& estimate);

  /// Fills an empty corridor with the best way that passes a gate. False if there is none.
  bool find(const Place& start, Corridor& corridor);

  /// Since `begin`.
  std::uint32_t work() const { return work_; }

 private:
  /// For a gate by which the walker enters a cluster.
  struct Label {
    /// To the goal, from the gate behind it. Set once it is settled.
    float cost = HUGE_VALF;
    /// The gate by which it enters the next cluster, if any.
    std::uint32_t next = 0;
  };

  void touch(std::uint32_t cluster);
  float cost_between(const Place& place, std::uint32_t node) const;
  void offer(std::uint32_t entry, float cost, std::uint32_t next);
  void expand(std::uint32_t entry);
  std::uint32_t first_gate(const Place& start);
  void walk_to_gate(PolyRef from, std::uint32_t node, std::vector<PolyRef>& polygons) const;

  const Hierarchy* hierarchy_ = nullptr;
  const Estimate* estimate_ = nullptr;
  Place goal_;
  std::uint32_t search_ = 0;
  std::uint32_t work_ = 0;
  /// By cluster: the last search that cleared its gates' labels and offers.
  std::vector<std::uint32_t> touched_;
  std::vector<Label> labels_;
  /// By gate: the least cost from it that is known, or a negative one if no offer is wanted.
  std::vector<float> offers_;
  FloatQueue open_;
  std::vector<std::uint32_t> gainers_;
  std::vector<PolyRef> stretch_;
};

}  // namespace throng::nav
