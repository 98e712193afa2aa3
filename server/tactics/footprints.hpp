/// The weights that a source gives to the plots round it. They are kept, since most sources stand
/// where one stood before, or on open ground, where all are alike. It is a cache.
#pragma once

#include <unordered_map>
#include <vector>

#include "core/hash.hpp"
#include "nav/terrain/plot_search.hpp"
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

class Footprints {
 public:
  /// By the length of the walk from the plot.
  Footprint on_foot(const nav::Plots& plots, nav::PlotId from, Spread spread);
  /// By the distance from the eye, to the heads of those who would be in its sight.
  Footprint in_sight(const nav::Plots& plots, const nav::LineOfSight& sight, const Muzzle& muzzle,
                     Spread spread);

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

  /// `gather` fills `weights_`.
  const std::vector<Line>& recall(const Key& key, FunctionRef<void()> gather);

  /// Their order decides nothing.
  std::unordered_map<Key, std::vector<Line>, KeyHash> known_;
  std::size_t lines_kept_ = 0;
  std::vector<Weight> weights_;
  nav::PlotSearch search_;
};

}  // namespace throng::tactics
