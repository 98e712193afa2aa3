/// What the level itself is like for a fight. Each figure is worked out once for a plot, when it is
/// first asked for. Doors and obstacles do not count, so threads and worlds share it.
#pragma once

#include <array>
#include <atomic>

#include "content/vocabulary.hpp"
#include "nav/atlas/line_of_sight.hpp"
#include "nav/terrain/plots.hpp"

namespace throng::nav {

/// The words by which any kind of expression reads it.
constexpr std::array terrain_words{
    content::Signature{"height_advantage(point)",
                       {content::Type::point},
                       content::Type::number,
                       "Metres by which the ground there is above that 8 and 16 m round it"},
    content::Signature{"exposure(point)",
                       {content::Type::point},
                       content::Type::number,
                       "The share, from 0 to 1, of the ground within 24 m from which it is seen"},
    content::Signature{"chokepoint(point)",
                       {content::Type::point},
                       content::Type::number,
                       "0 in the open, and towards 1 in a passage that is narrow to both sides"},
    content::Signature{"cover(point, from)",
                       {content::Type::point, content::Type::point},
                       content::Type::number,
                       "1 if something close and chest high shields it from there, and else 0"}};

/// The tags that the analysis gives. A world's own come after them.
constexpr std::array<std::string_view, 5> found_tags{"cover", "ambush", "sniper", "rally",
                                                     "chokepoint"};

struct Vantage {
  Vec3 point;
  /// A bit for each tag.
  std::uint64_t tags = 0;
};

class Terrain {
 public:
  Terrain(const Mesh& mesh, const LineOfSight& sight, float cell_m);

  const Plots& plots() const { return plots_; }

  float height_advantage_m(PlotId plot) const;
  float exposure(PlotId plot) const;
  float chokepoint(PlotId plot) const;
  /// A bit for each sixteenth of the circle, by yaw, from which it is shielded.
  std::uint32_t cover(PlotId plot) const;

  /// `word` is a place in `terrain_words`. Where there is no ground, all are 0.
  float read(std::size_t word, const content::Value* arguments) const;

  /// The tactical points that it finds in a tile.
  const std::vector<Vantage>& vantages(TileKey key) const;

 private:
  /// Each is 0 until it is known, and then 1 more than its value.
  using Figures = std::array<std::atomic<std::uint32_t>, terrain_words.size()>;

  struct FigureTile {
    mutable std::vector<Figures> plots;
  };

  template <typename Measure>
  std::uint32_t recall(PlotId plot, std::size_t figure, const Measure& measure) const;

  Plots plots_;
  LineOfSight sight_;
  std::unique_ptr<TileCache<FigureTile>> figures_;
  std::unique_ptr<TileCache<std::vector<Vantage>>> vantages_;
};

/// Defined in vantage.cpp.
std::vector<Vantage> find_vantages(const Terrain& terrain, TileKey key);

}  // namespace throng::nav
