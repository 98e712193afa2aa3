#include "tactics/influence.hpp"

#include <map>
#include <set>

#include "core/exponential.hpp"

namespace throng::tactics {
namespace {

constexpr Page blank_page{};
constexpr float least_footprint_memory_s = 4;
/// Trimmed more often, a large map would lose the tiles that it is about to need again.
constexpr float plot_memory_s = 60;

PageKey with_plot(PageKey key, nav::PlotId plot) {
  key.tile = plot.tile;
  key.page = static_cast<std::uint8_t>(plot.index / nav::cells_per_tile);
  return key;
}

}  // namespace

std::uint64_t PageKey::packed() const {
  return std::uint64_t{1} << 56U | std::uint64_t{raw(layer)} << 48U |
         std::uint64_t{raw(plane)} << 40U |
         std::uint64_t{static_cast<std::uint16_t>(tile.x)} << 24U |
         std::uint64_t{static_cast<std::uint16_t>(tile.z)} << 8U | page;
}

PageKey PageKey::of(std::uint64_t packed) {
  return {static_cast<LayerId>(packed >> 48U & 0xFFU),
          static_cast<Plane>(packed >> 40U & 0xFFU),
          {static_cast<std::int16_t>(packed >> 24U), static_cast<std::int16_t>(packed >> 8U)},
          static_cast<std::uint8_t>(packed)};
}

void Influence::start(const nav::Atlas& atlas) {
  atlas_ = &atlas;
  plots_.clear();
  for (std::size_t chart = 0; chart < atlas.chart_count(); ++chart) {
    plots_.push_back(std::make_unique<nav::Plots>(
        atlas.chart(static_cast<nav::ChartId>(chart)).mesh, playbook_.cell_m));
  }
  rows_.clear();
  for (Row row = 0; row < pages_.rows(); ++row) {
    if (pages_.key[row] != 0) {
      rows_.emplace(pages_.key[row], row);
    }
  }
}

Row Influence::find(const PageKey& key) const {
  const auto found = rows_.find(key.packed());
  return found == rows_.end() ? no_row : found->second;
}

Row Influence::obtain(const PageKey& key) {
  const auto [place, is_new] = rows_.try_emplace(key.packed());
  if (is_new) {
    place->second = free_pages_.take(pages_);
    pages_.key.set(place->second, key.packed());
  }
  return place->second;
}

void Influence::release(Row row) {
  rows_.erase(pages_.key[row]);
  free_pages_.give_back(pages_, row);
}

void Influence::resample(const PageKey& key, const nav::Plots& old,
                         FunctionRef<std::uint32_t(nav::PlotId)> value_at) {
  const std::vector<nav::Plot>& all = plots().tile(key.tile).plots;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const auto former = all[index].exists() ? old.find(all[index].place.point) : std::nullopt;
    if (const std::uint32_t value = former ? value_at(*former) : 0; value != 0) {
      pages_.values.edit(obtain(with_plot(
          key, {key.tile, static_cast<std::uint16_t>(index)})))[index % nav::cells_per_tile] =
          value;
    }
  }
}

void Influence::follow(const nav::Atlas& before, const nav::Atlas& after) {
  atlas_ = &after;
  std::vector<Bounds> boxes;
  for (std::size_t number = 0; number < plots_.size(); ++number) {
    const auto chart = static_cast<nav::ChartId>(number);
    const std::vector<Bounds> parts = nav::recut_parts(after.mesh(chart));
    plots_[number]->rebase(after.chart(chart).mesh, parts);
    boxes = chart == playbook_.chart ? parts : boxes;
  }
  std::map<std::uint64_t, Page> moved;
  for (Row row = 0; row < pages_.rows(); ++row) {
    const std::uint64_t key = pages_.key[row];
    if (key != 0 &&
        plots().is_near(PageKey::of(key).tile, boxes, -nav::tile_side * playbook_.cell_m)) {
      moved.emplace(key, pages_.values[row]);
      release(row);
    }
  }
  const nav::Plots old(before.chart(playbook_.chart).mesh, playbook_.cell_m);
  for (const auto& entry : moved) {
    const PageKey key = PageKey::of(entry.first);
    resample(key, old, [&](nav::PlotId plot) {
      const auto found = moved.find(with_plot(key, plot).packed());
      return found == moved.end() ? 0 : found->second[plot.index % nav::cells_per_tile];
    });
  }
  // A door that touches no ground may still block sight.
  for (const nav::Mesh::Change& change : after.mesh(playbook_.chart).changes()) {
    boxes.push_back(change.bounds);
  }
  footprints_.forget_near(plots(), boxes);
}

void Influence::inherit(const Influence& former) {
  pages_.resize(0);
  free_pages_.resize(0);
  rows_.clear();
  std::set<std::uint64_t> done;
  for (Row row = 0; row < former.pages_.rows(); ++row) {
    const PageKey old = PageKey::of(former.pages_.key[row]);
    const auto heir = former.pages_.key[row] == 0
                          ? std::nullopt
                          : playbook_.find_layer(former.playbook_[old.layer].name);
    if (!heir || playbook_[*heir].is_derived()) {
      continue;
    }
    const float cell_m = former.playbook_.cell_m;
    const Vec2 inset{cell_m / 4, cell_m / 4};
    const nav::TileKey low = plots().tile_at(nav::corner_of(old.tile, 0, 0, cell_m) + inset);
    const nav::TileKey high =
        plots().tile_at(nav::corner_of(old.tile, nav::tile_side, nav::tile_side, cell_m) - inset);
    for (PageKey key{*heir, old.plane, low}; key.tile.z <= high.z; ++key.tile.z) {
      for (key.tile.x = low.x; key.tile.x <= high.x; ++key.tile.x) {
        if (done.insert(key.packed()).second) {
          resample(key, former.plots(), [&](nav::PlotId plot) {
            const Row page = former.find(with_plot(old, plot));
            return page == no_row ? 0
                                  : former.pages_.values[page][plot.index % nav::cells_per_tile];
          });
        }
      }
    }
  }
}

void Influence::add(LayerId layer, Plane plane, const Footprint& footprint, float strength) {
  const auto units = static_cast<std::int32_t>(
      std::round(std::clamp(strength, any_strength.least, any_strength.most) * units_in_one));
  for (auto first = footprint.lines.begin(); first != footprint.lines.end();) {
    const auto last = std::find_if(first, footprint.lines.end(), [&](const Line& line) {
      return line.across != first->across || line.along != first->along || line.page != first->page;
    });
    const Row row = obtain(
        {layer, plane, footprint.origin + nav::TileKey{first->across, first->along}, first->page});
    add_lines(pages_.values.edit(row), {first, last}, units);
    first = last;
  }
}

void Influence::add(LayerId layer, Plane plane, Vec3 from, Spread spread, float strength) {
  if (const auto plot = strength != 0 ? plots().find(from) : std::nullopt) {
    add(layer, plane, footprints_.on_foot(plots(), *plot, spread), strength);
  }
}

void Influence::add_in_passing(LayerId layer, Vec3 from, Spread spread, float strength) {
  if (strength != 0) {
    passers_.add({layer, from, spread, strength});
  }
}

void Influence::spread_passers(WorkerPool& pool) {
  while (passers_.spread_wave(plots(), pool)) {
    add_wave();
  }
}

void Influence::add_wave() {
  passers_.drain_wave([&](const Passer& passer, const Footprint& footprint) {
    add(passer.layer, Plane::gathering, footprint, passer.strength);
  });
}

void Influence::add(const Stamp& stamp) {
  const Spread usual = playbook_[stamp.layer].spread;
  add(stamp.layer, Plane::trace, stamp.point,
      {stamp.reach_m.value_or(usual.reach_m), usual.falloff}, stamp.strength);
}

void Influence::add_fire(LayerId layer, const Muzzle& muzzle, Spread spread, float strength) {
  if (strength != 0) {
    add(layer, Plane::gathering, footprints_.in_sight(plots(), atlas_->sight(), muzzle, spread),
        strength);
  }
}

void Influence::end_round(LayerId layer, float seconds) {
  const Layer& spec = playbook_[layer];
  const float momentum = spec.momentum > 0 ? power_of(spec.momentum, seconds) : 0;
  const float left = exp_of(-0.693147F * seconds / spec.half_life_s);
  const auto for_pages = [&](Plane plane, const auto& visit) {
    for (Row row = 0; row < pages_.rows(); ++row) {
      if (const PageKey key = PageKey::of(pages_.key[row]);
          pages_.key[row] != 0 && key.layer == layer && key.plane == plane) {
        visit(row, key);
      }
    }
  };
  for_pages(Plane::gathering, [&](Row row, PageKey key) {
    if (pages_.values[row] == blank_page) {
      release(row);
    } else {
      obtain({layer, Plane::standing, key.tile, key.page});
    }
  });
  for_pages(Plane::standing, [&](Row row, PageKey key) {
    const Row fresh = find({layer, Plane::gathering, key.tile, key.page});
    if (!ease_page(pages_.values.edit(row), fresh == no_row ? blank_page : pages_.values[fresh],
                   momentum)) {
      release(row);
    }
    if (fresh != no_row) {
      pages_.values.set(fresh, blank_page);
    }
  });
  for_pages(Plane::trace, [&](Row row, PageKey /*key*/) {
    if (left < 1 ? !ease_page(pages_.values.edit(row), blank_page, left)
                 : pages_.values[row] == blank_page) {
      release(row);
    }
  });
}

void Influence::end_rounds(const Moment& now) {
  add_wave();
  float memory_s = least_footprint_memory_s;
  for (std::size_t layer = 0; layer < playbook_.layers.size(); ++layer) {
    memory_s = std::max(memory_s, playbook_.layers[layer].every_s);
    const Rota rota(now, playbook_.layers[layer].every_s);
    if (!playbook_.layers[layer].is_derived() && rota.is_due(static_cast<Row>(layer))) {
      end_round(static_cast<LayerId>(layer), static_cast<float>(rota.period()) * now.step_s());
    }
  }
  if (Rota(now, memory_s).is_due(0)) {
    footprints_.forget_unused();
  }
  if (Rota(now, plot_memory_s).is_due(0)) {
    for (const auto& each : plots_) {
      each->trim();
    }
  }
}

}  // namespace throng::tactics
