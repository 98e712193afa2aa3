/// The part of Influence that reads layers.

#include <algorithm>

#include "content/evaluate.hpp"
#include "tactics/influence.hpp"

namespace throng::tactics {
namespace {

using content::Value;

struct LayerHost {
  const Influence& influence;
  nav::PlotId plot;

  Value variable(const content::Instruction& read) const {
    return {influence.at(static_cast<LayerId>(read.index), plot)};
  }

  Value word(const content::Instruction& call, const Value* arguments) const {
    return call.index < nav::terrain_words.size()
               ? Value{influence.terrain().read(call.index, arguments)}
               : content::point_value(influence.plots()[plot].place.point);
  }

  // A layer has no groups.
  static void for_group(std::uint8_t /*group*/, float /*range_m*/,
                        FunctionRef<void(Row)> /*visit*/) {}
  static bool precedes(Row one, Row other) { return one < other; }
};

}  // namespace

float Influence::at(LayerId layer, nav::PlotId plot) const {
  if (const Layer& spec = playbook_[layer]; spec.is_derived()) {
    const float value = content::evaluate(spec.value.code, LayerHost{*this, plot}).x;
    return std::isnan(value) ? 0 : std::clamp(value, -1e9F, 1e9F);
  }
  float units = 0;
  for (const Plane plane : {Plane::standing, Plane::trace}) {
    const Row row = find(
        {layer, plane, plot.tile, static_cast<std::uint8_t>(plot.index / nav::cells_per_tile)});
    units += row == no_row ? 0
                           : static_cast<float>(static_cast<std::int32_t>(
                                 pages_.values[row][plot.index % nav::cells_per_tile]));
  }
  return units / units_in_one;
}

float Influence::at(LayerId layer, Vec3 point) const {
  const auto plot = plots().find(point);
  return plot ? at(layer, *plot) : 0;
}

Vec2 Influence::gradient(LayerId layer, Vec3 point) const {
  const auto plot = plots().find(point);
  if (!plot) {
    return {};
  }
  const float here = at(layer, *plot);
  Vec2 sum;
  plots().steps(plot->tile).for_steps(plot->index, [&](const nav::PlotStep& step) {
    const nav::PlotId there = step.from(plot->tile);
    const Vec2 way = flat(plots()[there].place.point - plots()[*plot].place.point);
    sum = sum + way * ((at(layer, there) - here) /
                       std::max(length_squared(way), square(playbook_.cell_m / 2)));
  });
  // On an even slope, each of the four pairs of opposite steps counts half of it twice.
  return sum * 0.25F;
}

Vec3 Influence::best(LayerId layer, Vec3 from, float radius_m, float sign) const {
  // Scratch space, which keeps its capacity.
  thread_local nav::PlotSearch search;
  const auto start = plots().find(from);
  if (!start) {
    return from;
  }
  float highest = sign * at(layer, *start);
  search.flood(plots(), *start,
               static_cast<std::uint32_t>(radius_m * nav::straight_step / playbook_.cell_m),
               [&](const nav::PlotSearch::Node& node) {
                 if (const float value = sign * at(layer, node.id); value > highest) {
                   highest = value;
                   from = node.plot->place.point;
                 }
               });
  return from;
}

void Influence::sample(LayerId layer, std::vector<Vec3>& points, std::vector<float>& values) const {
  const std::vector<LayerId>& roots = playbook_[layer].roots;
  std::vector<std::pair<int, int>> tiles;
  for (const std::uint64_t packed : pages_.key.values()) {
    const PageKey key = PageKey::of(packed);
    if (packed != 0 && key.plane != Plane::gathering &&
        std::find(roots.begin(), roots.end(), key.layer) != roots.end()) {
      tiles.emplace_back(key.tile.x, key.tile.z);
    }
  }
  std::sort(tiles.begin(), tiles.end());
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());

  for (const auto& [x, z] : tiles) {
    const std::vector<nav::Plot>& all = plots().tile({x, z}).plots;
    for (std::size_t index = 0; index < all.size(); ++index) {
      const float value = all[index].exists()
                              ? at(layer, nav::PlotId{{x, z}, static_cast<std::uint16_t>(index)})
                              : 0;
      if (value != 0) {
        points.push_back(all[index].place.point);
        values.push_back(value);
      }
    }
  }
}

}  // namespace throng::tactics
