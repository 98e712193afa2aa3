/// The weights that a source gives to the plots round it. They are kept, since most sources stand
/// still, or are on open ground, where all are alike. It is a cache.
#pragma once

#include <memory_resource>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/hash.hpp"
#include "nav/terrain/plot_flood.hpp"
#include "tactics/page_sums.hpp"
#include "tactics/playbook.hpp"

namespace throng::tactics {

struct Footprint {
  nav::TileKey origin;
  /// Those of one page follow one another. They last until the next call.
  std::span<const Line> lines;
};

struct Muzzle {
  Vec3 eye;
  float yaw = 0;
  float arc = 360;
};

/// Works out a footprint by the length of the walk. It holds only scratch space.
class Spreader {
 public:
  /// Appends its lines, which are counted from the plot's tile.
  void spread(const nav::Plots& plots, nav::PlotId from, Spread spread, std::vector<Line>& lines);

 private:
  nav::PlotFlood flood_;
  /// By length, for the last `shape_`.
  std::vector<std::uint16_t> weights_;
  std::uint64_t shape_ = 0;
};

class Footprints {
 public:
  /// By the length of the walk from the plot.
  Footprint on_foot(const nav::Plots& plots, nav::PlotId from, Spread spread);
  /// The same for a source that will not come back to its plot, so it is not kept.
  Footprint in_passing(const nav::Plots& plots, nav::PlotId from, Spread spread);
  /// By the distance from the eye, to the heads of those who would be in its sight.
  Footprint in_sight(const nav::Plots& plots, const nav::LineOfSight& sight, const Muzzle& muzzle,
                     Spread spread);

  /// Forgets those that nobody has asked for since the last call.
  void forget_unused();
  std::size_t lines_kept() const { return lines_.size(); }
  /// Forgets those that a change within the boxes could touch.
  void forget_near(const nav::Plots& plots, std::span<const Bounds> boxes);

 private:
  struct Key {
    /// Nowhere for open ground.
    nav::TileKey tile;
    std::uint64_t spread;
    std::uint64_t origin;

    bool operator==(const Key&) const = default;
  };

  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      return mix(
          key.spread * 31 +
          mix(key.origin + (static_cast<std::uint64_t>(key.tile.x * 40009 + key.tile.z) << 24U)));
    }
  };

  struct Weight {
    nav::TileKey tile;
    std::uint16_t index;
    std::uint16_t weight;
  };

  /// Some of `lines_`.
  struct Extent {
    std::size_t first;
    std::size_t count;
    bool is_used = true;
  };

  /// That of `on_foot`, if nothing is in the way. All such are alike.
  std::optional<Footprint> on_open_ground(const nav::Plots& plots, nav::PlotId from, Spread spread);
  /// `make` appends to `lines_`.
  std::span<const Line> recall(const Key& key, FunctionRef<void()> make);
  /// Appends `weights_` to `lines_`, and clears them.
  void line_up();

  std::pmr::unsynchronized_pool_resource nodes_;
  /// Their order decides nothing.
  std::pmr::unordered_map<Key, Extent, KeyHash> known_{&nodes_};
  std::vector<Line> lines_;
  std::vector<Line> passing_lines_;
  std::vector<Extent*> kept_;
  std::vector<Weight> weights_;
  Spreader spreader_;
};

}  // namespace throng::tactics
