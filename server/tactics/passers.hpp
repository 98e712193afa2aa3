/// The sources of one tick that are on the move. Their footprints are not worth keeping, and are
/// worked out in parallel, a wave at a time. It holds only scratch space.
#pragma once

#include <memory>
#include <vector>

#include "core/function_ref.hpp"
#include "core/worker_pool.hpp"
#include "tactics/footprints.hpp"

namespace throng::tactics {

struct Passer {
  LayerId layer;
  Vec3 place;
  Spread spread;
  float strength;
};

class Passers {
 public:
  void add(const Passer& passer) { entries_.push_back({passer}); }

  /// Returns whether others are left for another wave, before which this one must be drained.
  bool spread_wave(const nav::Plots& plots, WorkerPool& pool);

  /// Visits those of the last wave in the order in which they were added, and forgets them.
  void drain_wave(FunctionRef<void(const Passer&, const Footprint&)> visit);

 private:
  struct Entry {
    Passer passer;
    nav::TileKey origin;
    std::size_t lines = 0;
  };

  std::span<Entry> share_of(std::size_t job);

  std::vector<Entry> entries_;
  std::size_t wave_begin_ = 0;
  std::size_t wave_end_ = 0;
  /// By job.
  std::vector<std::vector<Line>> lines_;
  /// By worker.
  std::vector<std::unique_ptr<Footprints>> footprints_;
};

}  // namespace throng::tactics
