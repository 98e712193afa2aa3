/// A* or Dijkstra over polygons, outwards from one place. It measures the taut line through the
/// portals and not a zigzag between their middles, so a tile's border bends nothing.
///
/// The points at which lines from the source bend form a tree. A polygon's label holds the two that
/// end the portal it was entered by; their ancestors are the funnel that leads to it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "nav/mesh/mesh.hpp"
#include "nav/paths/estimate.hpp"
#include "nav/paths/float_queue.hpp"

namespace throng::nav {

class Wavefront {
 public:
  struct Options {
    /// With just one place to find, it heads straight for that.
    std::optional<Place> target;
    /// It must outlive the search. Null for none.
    const Estimate* estimate = nullptr;
    /// It stays in the source's cluster, and takes no link.
    bool is_confined = false;
  };

  struct Label {
    PolyRef polygon = PolyRef::none;
    /// The next polygon on the way to the source; none for the source's own.
    PolyRef towards = PolyRef::none;
    /// The link that leads there, if it is not a portal.
    Passage passage = Passage::none;
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    float score = 0;
    float key = 0;
    bool is_settled = false;
  };

  /// The last straight leg of a way.
  struct Approach {
    Vec2 from;
    /// Of the whole way.
    float cost;
  };

  void begin(const Mesh& mesh, const Place& source, const Options& options);

  /// Goes on until `polygon` is settled, or else `limit` polygons are, or there are no more.
  bool settle(PolyRef polygon, std::uint32_t limit);

  /// Null if it has not been reached.
  const Label* label(PolyRef polygon) const {
    const Mark mark = marks_[mesh_->index_of(polygon)];
    return mark.search == search_ ? &labels_[mark.label] : nullptr;
  }

  /// To a point of the label's polygon.
  Approach approach(const Label& label, Vec2 point) const;

  /// The label to follow from a place whose polygon is settled. That polygon's own leads best from
  /// its middle, and from elsewhere in it a neighbour's may lead better; so it first goes on,
  /// within `limit`, for as long as such a way could turn up.
  const Label& best_label_for(const Place& place, std::uint32_t limit);

  /// Since `begin`.
  std::uint32_t work() const { return 3 * static_cast<std::uint32_t>(labels_.size()); }

 private:
  struct Bend {
    Vec2 point;
    float cost;
    /// Always an earlier one.
    std::uint32_t parent;
  };

  struct Mark {
    std::uint32_t search = 0;
    std::uint32_t label = 0;
  };

  std::uint32_t last_bend(std::uint32_t left, std::uint32_t right, Vec2 point) const;
  std::uint32_t add_bend(const Label& label, Vec2 point, float per_m);
  std::uint32_t add_root(Vec2 point, float cost);
  Vec2 aim_for(PolyRef polygon) const;
  /// Returns the polygon that it settled, or none for a stale entry.
  PolyRef settle_next();
  void cross_portal(const Label& from, const Portal& portal);
  void take_links_back(const Label& from);
  void offer(Label label, Vec2 entry, float entry_cost, float first_touch_cost);

  const Mesh* mesh_ = nullptr;
  Options options_;
  std::uint32_t search_ = 0;
  std::uint32_t settled_ = 0;
  std::vector<Mark> marks_;
  std::vector<Label> labels_;
  std::vector<Bend> bends_;
  FloatQueue open_;
};

}  // namespace throng::nav
