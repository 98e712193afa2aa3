#include "tactics/footprints.hpp"

#include <algorithm>
#include <tuple>

#include "core/trig.hpp"
#include "senses/awareness.hpp"

namespace throng::tactics {
namespace {

using nav::TileKey;

constexpr TileKey open_ground{30000, 30000};
/// About 40 MB.
constexpr std::size_t most_lines_kept = 1U << 20U;
/// A muzzle is taken to be at a multiple of these.
constexpr float muzzle_step_m = 0.25F;
constexpr float muzzle_step_degrees = 5;

/// In tenths of a cell.
std::uint32_t limit_of(Spread spread, float cell_m) {
  return std::max(static_cast<std::uint32_t>(spread.reach_m * nav::straight_step / cell_m), 1U);
}

std::uint64_t shape_of(std::uint32_t limit, Spread spread) {
  return limit | std::uint64_t{raw(spread.falloff)} << 16U;
}

std::uint16_t weight_at(std::uint64_t away, std::uint64_t limit, Falloff falloff) {
  const std::uint64_t left = limit - std::min(away, limit);
  const std::array<std::uint64_t, 4> shares{left * limit, away <= limit ? limit * limit : 0,
                                            left * left, left * (2 * limit - left)};
  return static_cast<std::uint16_t>((shares[raw(falloff)] << weight_bits) / (limit * limit));
}

bool is_open(const nav::Plots& plots, TileKey origin, std::span<const Line> lines) {
  const nav::StepTile* tile = nullptr;
  const Line* last = nullptr;
  for (const Line& line : lines) {
    if (last == nullptr || line.across != last->across || line.along != last->along) {
      tile = &plots.steps(origin + TileKey{line.across, line.along});
    }
    last = &line;
    if ((tile->open[line.place] & line.mask) != line.mask) {
      return false;
    }
  }
  return true;
}

}  // namespace

void Spreader::spread(const nav::Plots& plots, nav::PlotId from, Spread spread,
                      std::vector<Line>& lines) {
  const std::uint32_t limit = limit_of(spread, plots.cell_m());
  if (const std::uint64_t shape = shape_of(limit, spread); std::exchange(shape_, shape) != shape) {
    weights_.clear();
    for (std::uint32_t length = 0; length <= limit + 1; ++length) {
      weights_.push_back(weight_at(length, limit, spread.falloff));
    }
  }
  flood_.run(plots, from, limit);
  const auto line_at = [&](TileKey tile, std::size_t place) {
    return Line{.across = static_cast<std::int8_t>(tile.x - from.tile.x),
                .along = static_cast<std::int8_t>(tile.z - from.tile.z),
                .page = static_cast<std::uint8_t>(place / nav::tile_side),
                .place = static_cast<std::uint8_t>(place % nav::tile_side)};
  };
  flood_.for_lines(
      [&](TileKey tile, int place, std::span<const std::uint16_t, nav::tile_side> lengths) {
        Line& line = lines.emplace_back(line_at(tile, place));
        const std::uint16_t* weights = weights_.data();
        unsigned any = 0;
#pragma GCC unroll 16
        for (std::size_t column = 0; column < nav::tile_side; ++column) {
          any |= line.weights[column] = weights[lengths[column]];
        }
        if (any == 0) {
          lines.pop_back();
        }
      });
  flood_.for_others([&](nav::PlotId plot, std::uint16_t length) {
    if (weights_[length] != 0) {
      lines.emplace_back(line_at(plot.tile, plot.index / nav::tile_side))
          .weights[plot.index % nav::tile_side] = weights_[length];
    }
  });
}

std::span<const Line> Footprints::recall(const Key& key, FunctionRef<void()> make) {
  auto found = known_.find(key);
  if (found == known_.end()) {
    if (lines_.size() + 2 * known_.size() > most_lines_kept) {
      known_.clear();
      lines_.clear();
    }
    const std::size_t first = lines_.size();
    make();
    found = known_.emplace(key, Extent{first, lines_.size() - first}).first;
  }
  found->second.is_used = true;
  return std::span(lines_).subspan(found->second.first, found->second.count);
}

void Footprints::line_up() {
  const auto rank = [](const Weight& one) {
    return std::tuple(one.tile.x, one.tile.z, one.index / nav::tile_side);
  };
  std::sort(weights_.begin(), weights_.end(),
            [&](const Weight& one, const Weight& other) { return rank(one) < rank(other); });
  const Weight* last = nullptr;
  for (const Weight& each : weights_) {
    if (each.weight == 0) {
      continue;
    }
    if (last == nullptr || rank(*last) != rank(each)) {
      lines_.push_back(
          {.across = static_cast<std::int8_t>(each.tile.x),
           .along = static_cast<std::int8_t>(each.tile.z),
           .page = static_cast<std::uint8_t>(each.index / nav::cells_per_tile),
           .place = static_cast<std::uint8_t>(each.index / nav::tile_side % nav::tile_side)});
    }
    last = &each;
    lines_.back().weights[each.index % nav::tile_side] = each.weight;
    lines_.back().mask |= static_cast<std::uint16_t>(1U << (each.index % nav::tile_side));
  }
  weights_.clear();
}

std::optional<Footprint> Footprints::on_open_ground(const nav::Plots& plots, nav::PlotId from,
                                                    Spread spread) {
  if (from.index >= nav::cells_per_tile) {
    return std::nullopt;
  }
  const std::uint32_t limit = limit_of(spread, plots.cell_m());
  const std::span<const Line> lines =
      recall({open_ground, shape_of(limit, spread), from.index}, [&] {
        const auto cells = static_cast<int>(limit / nav::straight_step);
        for (int along = -cells; along <= cells; ++along) {
          for (int across = -cells; across <= cells; ++across) {
            const auto most =
                static_cast<std::uint32_t>(std::max(std::abs(across), std::abs(along)));
            const auto least =
                static_cast<std::uint32_t>(std::min(std::abs(across), std::abs(along)));
            const int column = from.index % nav::tile_side + across;
            const int line = from.index / nav::tile_side + along;
            weights_.push_back(
                {{column >> 4, line >> 4},
                 static_cast<std::uint16_t>((line & 15) * nav::tile_side + (column & 15)),
                 weight_at((most - least) * nav::straight_step + least * nav::diagonal_step, limit,
                           spread.falloff)});
          }
        }
        line_up();
      });
  return is_open(plots, from.tile, lines) ? std::optional(Footprint{from.tile, lines})
                                          : std::nullopt;
}

Footprint Footprints::on_foot(const nav::Plots& plots, nav::PlotId from, Spread spread) {
  if (const auto open = on_open_ground(plots, from, spread)) {
    return *open;
  }
  return {from.tile,
          recall({from.tile, shape_of(limit_of(spread, plots.cell_m()), spread), from.index},
                 [&] { spreader_.spread(plots, from, spread, lines_); })};
}

Footprint Footprints::in_passing(const nav::Plots& plots, nav::PlotId from, Spread spread) {
  if (const auto open = on_open_ground(plots, from, spread)) {
    return *open;
  }
  passing_lines_.clear();
  spreader_.spread(plots, from, spread, passing_lines_);
  return {from.tile, passing_lines_};
}

Footprint Footprints::in_sight(const nav::Plots& plots, const nav::LineOfSight& sight,
                               const Muzzle& muzzle, Spread spread) {
  const auto steps_in = [](float value, float step) {
    return static_cast<int>(std::round(value / step));
  };
  const std::array steps{steps_in(muzzle.eye.x, muzzle_step_m),
                         steps_in(muzzle.eye.y, muzzle_step_m),
                         steps_in(muzzle.eye.z, muzzle_step_m)};
  const int arc = steps_in(muzzle.arc, 1);
  const int turn = arc == 360 ? 0 : steps_in(muzzle.yaw + 360, muzzle_step_degrees);
  const std::uint32_t limit = limit_of(spread, plots.cell_m());
  const Vec3 eye = Vec3{static_cast<float>(steps[0]), static_cast<float>(steps[1]),
                        static_cast<float>(steps[2])} *
                   muzzle_step_m;
  Key key{plots.tile_at(flat(eye)),
          shape_of(limit, spread) | static_cast<std::uint64_t>(arc) << 24U |
              static_cast<std::uint64_t>(turn) << 40U,
          0};
  for (const int each : steps) {
    key.origin = key.origin << 21U | (static_cast<std::uint64_t>(each) & 0x1FFFFFU);
  }
  const Vec2 facing = direction_of(static_cast<float>(turn) * muzzle_step_degrees);
  const float least_cosine = arc == 360 ? -2 : direction_of(static_cast<float>(arc) / 2).z;
  const float reach_m = static_cast<float>(limit) * plots.cell_m() / nav::straight_step;
  const auto gather_tile = [&](TileKey tile) {
    const std::vector<nav::Plot>& all = plots.tile(tile).plots;
    for (std::size_t index = 0; index < all.size(); ++index) {
      const Vec3 feet = all[index].place.point;
      const Vec2 offset = flat(feet - eye);
      const float away_m = length(offset);
      if (all[index].exists() && away_m <= reach_m &&
          dot(offset, facing) >= least_cosine * away_m && senses::can_see(sight, eye, feet)) {
        weights_.push_back(
            {{tile.x - key.tile.x, tile.z - key.tile.z},
             static_cast<std::uint16_t>(index),
             weight_at(static_cast<std::uint64_t>(away_m * nav::straight_step / plots.cell_m()),
                       limit, spread.falloff)});
      }
    }
  };
  return {key.tile, recall(key, [&] {
            const TileKey low = plots.tile_at(flat(eye) - Vec2{reach_m, reach_m});
            const TileKey high = plots.tile_at(flat(eye) + Vec2{reach_m, reach_m});
            for (int z = low.z; z <= high.z; ++z) {
              for (int x = low.x; x <= high.x; ++x) {
                gather_tile({x, z});
              }
            }
            line_up();
          })};
}

void Footprints::forget_unused() {
  std::erase_if(known_, [](const auto& entry) { return !entry.second.is_used; });
  kept_.clear();
  for (auto& [key, extent] : known_) {
    kept_.push_back(&extent);
  }
  std::sort(kept_.begin(), kept_.end(),
            [](const Extent* one, const Extent* other) { return one->first < other->first; });
  std::size_t end = 0;
  for (Extent* extent : kept_) {
    for (std::size_t line = 0; line < extent->count; ++line) {
      lines_[end + line] = lines_[extent->first + line];
    }
    *extent = {end, extent->count, false};
    end += extent->count;
  }
  lines_.resize(end);
}

void Footprints::forget_near(const nav::Plots& plots, std::span<const Bounds> boxes) {
  std::erase_if(known_, [&](const auto& entry) {
    const float reach_m =
        static_cast<float>(entry.first.spread & 0xFFFFU) * plots.cell_m() / nav::straight_step;
    return entry.first.tile != open_ground && plots.is_near(entry.first.tile, boxes, reach_m);
  });
}

}  // namespace throng::tactics
