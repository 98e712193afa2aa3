/// Influence maps. A layer has a page for each tile of plots that it reaches, and none elsewhere.
#pragma once

#include <memory_resource>
#include <optional>
#include <unordered_map>

#include "core/moment.hpp"
#include "core/table.hpp"
#include "core/worker_pool.hpp"
#include "nav/atlas/atlas.hpp"
#include "tactics/passers.hpp"

namespace throng::tactics {

/// A layer's value is the sum of its first two.
enum class Plane : std::uint8_t {
  /// What lasting sources gave in the last round.
  standing,
  /// What events and stamps have left.
  trace,
  /// What lasting sources have given so far in this round.
  gathering,
};

struct PageKey {
  LayerId layer{};
  Plane plane{};
  nav::TileKey tile;
  /// Which 256 of the tile's plots.
  std::uint8_t page = 0;

  /// Never 0.
  std::uint64_t packed() const;
  static PageKey of(std::uint64_t packed);
};

struct InfluencePages : Table {
  InfluencePages() : Table("influence") {}

  /// 0 for a row that is free.
  Column<std::uint64_t> key{*this, "key"};
  Column<Page> values{*this, "values"};
};

/// A trace that a brain or the game leaves.
struct Stamp {
  LayerId layer;
  Vec3 point;
  float strength;
  /// Absent for the layer's own.
  std::optional<float> reach_m;
};

/// Any thread may call what is const. Of its members, only the tables are state.
class Influence {
 public:
  /// All must outlive it.
  Influence(const Playbook& playbook, const nav::Terrain& terrain, InfluencePages& pages,
            FreeRows& free_pages)
      : playbook_(playbook), terrain_(terrain), pages_(pages), free_pages_(free_pages) {}

  /// Comes before all else, and again after the tables were restored.
  void start(const nav::Atlas& atlas);
  /// For an atlas that was made from the last. Values stay where they lie.
  void follow(const nav::Atlas& before, const nav::Atlas& after);
  /// Takes over the values of the layers that have kept their names.
  void inherit(const Influence& former);

  const Playbook& playbook() const { return playbook_; }
  const nav::Terrain& terrain() const { return terrain_; }
  const nav::Plots& plots(nav::ChartId chart) const { return *plots_[raw(chart)]; }
  const nav::Plots& plots() const { return plots(playbook_.chart); }

  // These are in influence_reading.cpp. Where there is no ground, a layer is 0 and level.

  float at(LayerId layer, nav::PlotId plot) const;
  float at(LayerId layer, Vec3 point) const;
  /// Its rise over a metre, in the direction of the steepest.
  Vec2 gradient(LayerId layer, Vec3 point) const;
  /// The place within a walk of `radius_m` at which `sign` times the layer is highest: the nearest
  /// of equals, and `from` itself unless another is better.
  Vec3 best(LayerId layer, Vec3 from, float radius_m, float sign) const;
  /// Each plot at which the layer is not 0, in the tiles that those it is made from reach.
  void sample(LayerId layer, std::vector<Vec3>& points, std::vector<float>& values) const;

  void add(LayerId layer, Plane plane, Vec3 from, Spread spread, float strength);
  /// For a source that will not come back to its plot, so that its footprint is not worth keeping.
  void add_in_passing(LayerId layer, Vec3 from, Spread spread, float strength);
  /// Must follow the last of those. It leaves some of the adding to `end_rounds`.
  void spread_passers(WorkerPool& pool);
  void add(const Stamp& stamp);
  void add_fire(LayerId layer, const Muzzle& muzzle, Spread spread, float strength);
  /// Ends the rounds that are due: what was gathered stands, and traces decay.
  void end_rounds(const Moment& now);

 private:
  /// no_row if there is none.
  Row find(const PageKey& key) const;
  Row obtain(const PageKey& key);
  void release(Row row);
  void add(LayerId layer, Plane plane, const Footprint& footprint, float strength);
  void add_wave();
  void end_round(LayerId layer, float seconds);
  /// Sets each plot of the tile to the value that `old` has at its point.
  void resample(const PageKey& key, const nav::Plots& old,
                FunctionRef<std::uint32_t(nav::PlotId)> value_at);

  const Playbook& playbook_;
  const nav::Terrain& terrain_;
  InfluencePages& pages_;
  FreeRows& free_pages_;

  const nav::Atlas* atlas_ = nullptr;
  /// By chart.
  std::vector<std::unique_ptr<nav::Plots>> plots_;
  std::pmr::unsynchronized_pool_resource nodes_;
  /// Only ever looked up.
  std::pmr::unordered_map<std::uint64_t, Row> rows_{&nodes_};
  Footprints footprints_;

  Passers passers_;
};

}  // namespace throng::tactics
