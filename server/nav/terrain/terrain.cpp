#include "nav/terrain/terrain.hpp"

#include "core/trig.hpp"
#include "nav/mesh/query.hpp"

namespace throng::nav {
namespace {

constexpr int sectors = 16;
constexpr float chest_height_m = 0.9F;
/// Heights are kept in centimetres above this depth.
constexpr float deepest_m = 10000;
/// A way that is this wide is no chokepoint.
constexpr float open_width_m = 8;
constexpr float least_passage_m = 3;

Vec2 sector_way(int sector) {
  return direction_of(360.0F * static_cast<float>(sector % sectors) / sectors);
}

/// The ground that is straight over or under the point, on the floor nearest to it.
std::optional<Place> ground_by(const Mesh& mesh, Vec3 point) {
  return Query(mesh).nearest(point, {0, placement_reach.up_and_down_m});
}

float room_m(const Mesh& mesh, const Place& from, int sector) {
  return open_width_m * Query(mesh).walk(from, flat(from.point) + sector_way(sector) * open_width_m,
                                         [](const Portal&) { return true; });
}

}  // namespace

Terrain::Terrain(const Mesh& mesh, const LineOfSight& sight, float cell_m)
    : plots_(std::make_shared<const Mesh>(mesh, std::vector<Solid>()), cell_m),
      sight_(sight.with({})),
      figures_(plots_.make_cache<FigureTile>()),
      vantages_(plots_.make_cache<std::vector<Vantage>>()) {}

template <typename Measure>
std::uint32_t Terrain::recall(PlotId plot, std::size_t figure, const Measure& measure) const {
  const FigureTile& tile = figures_->get(plot.tile, [&] {
    return FigureTile{std::vector<Figures>(plots_.tile(plot.tile).plots.size())};
  });
  std::atomic<std::uint32_t>& kept = tile.plots[plot.index][figure];
  if (kept.load(std::memory_order_relaxed) == 0) {
    kept.store(measure(plots_[plot].place) + 1, std::memory_order_relaxed);
  }
  return kept.load(std::memory_order_relaxed) - 1;
}

float Terrain::height_advantage_m(PlotId plot) const {
  const std::uint32_t kept = recall(plot, 0, [&](const Place& place) {
    float sum_m = 0;
    float count = 0;
    for (int sector = 0; sector < sectors; ++sector) {
      const Vec2 way = sector_way(sector) * (sector % 2 == 0 ? 8.0F : 16.0F);
      if (const auto ground = ground_by(plots_.mesh(), place.point + at_height(way, 0))) {
        sum_m += place.point.y - ground->point.y;
        ++count;
      }
    }
    return static_cast<std::uint32_t>(std::round(
        100 * (std::clamp(sum_m / std::max(count, 1.0F), -deepest_m, deepest_m) + deepest_m)));
  });
  return (static_cast<float>(kept) - 100 * deepest_m) / 100;
}

float Terrain::exposure(PlotId plot) const {
  const std::uint32_t kept = recall(plot, 1, [&](const Place& place) {
    const Vec3 up{0, usual_eye_height_m, 0};
    std::uint32_t seen = 0;
    for (int sector = 0; sector < sectors; ++sector) {
      for (const float away_m : {8.0F, 24.0F}) {
        const Vec3 level = place.point + at_height(sector_way(sector) * away_m, 0);
        const Vec3 feet = ground_by(plots_.mesh(), level).value_or(Place{level}).point;
        seen += sight_.is_clear(feet + up, place.point + up) ? 1 : 0;
      }
    }
    return seen;
  });
  return static_cast<float>(kept) / (2 * sectors);
}

float Terrain::chokepoint(PlotId plot) const {
  const std::uint32_t kept = recall(plot, 2, [&](const Place& place) {
    std::array<float, sectors> rooms_m{};
    for (int sector = 0; sector < sectors; ++sector) {
      rooms_m[sector] = room_m(plots_.mesh(), place, sector);
    }
    const auto room_to = [&](int sector) { return rooms_m[sector % sectors]; };
    float width_m = open_width_m;
    for (int sector = 0; sector < sectors / 2; ++sector) {
      if (std::min(room_to(sector + 4), room_to(sector + 12)) >= least_passage_m) {
        width_m =
            std::min(width_m, room_to(sector) + room_to(sector + 8) + 2 * plots_.mesh().radius_m());
      }
    }
    return static_cast<std::uint32_t>(std::round(100 * (1 - width_m / open_width_m)));
  });
  return static_cast<float>(kept) / 100;
}

std::uint32_t Terrain::cover(PlotId plot) const {
  return recall(plot, 3, [&](const Place& place) {
    const Vec3 chest = place.point + Vec3{0, chest_height_m, 0};
    const float reach_m = plots_.cell_m() / 2 + plots_.mesh().radius_m() + 1;
    std::uint32_t bits = 0;
    for (int sector = 0; sector < sectors; ++sector) {
      bits |= sight_.is_clear(chest, chest + at_height(sector_way(sector) * reach_m, 0))
                  ? 0
                  : 1U << sector;
    }
    return bits;
  });
}

float Terrain::read(std::size_t word, const content::Value* arguments) const {
  const Vec3 point = point_of(arguments[0]);
  const std::optional<PlotId> plot = plots_.find(point);
  if (!plot) {
    return 0;
  }
  if (word < 3) {
    return word == 0 ? height_advantage_m(*plot) : word == 1 ? exposure(*plot) : chokepoint(*plot);
  }
  const Vec3 from = point_of(arguments[1]);
  if (!is_valid_point(from) || flat(from) == flat(point)) {
    return 0;
  }
  const int sector =
      static_cast<int>(std::round((yaw_of(flat(from - point)) + 360) * sectors / 360));
  return static_cast<float>(cover(*plot) >> (sector % sectors) & 1U);
}

const std::vector<Vantage>& Terrain::vantages(TileKey key) const {
  return vantages_->get(key, [&] { return find_vantages(*this, key); });
}

}  // namespace throng::nav
