/// Most thoughts repeat the last one. An NPC whose thought changed nothing, and read only what is
/// known to hold still, skips its thoughts until one of those things moves.
///
/// This is a cache: no result may depend on it. The rejoin test's twin never dozes, which proves
/// that. A task or a word is taken to be restless unless it is declared otherwise.
#pragma once

#include <algorithm>

#include "core/huge_pages.hpp"
#include "core/ids.hpp"
#include "motion/walkers.hpp"

namespace throng::mind {

/// Whatever else changes a mind from outside makes an `Agent` for it, which rouses it.
struct Doze {
  /// The tick at which it must think again.
  Tick until{};
  /// As they were when it last thought.
  float hp = 0;
  motion::Move move = motion::Move::none;
  bool has_read_shared = false;
  /// If not, it may doze on while it knows of enemies.
  bool has_read_senses = false;
};

class Dozes {
 public:
  bool is_allowed = true;
  /// Whether a variable of the world or a squad was written since NPCs last decided.
  bool has_shared_changed = false;

  /// Not for parallel phases. The last block is whole, as a column's is.
  void resize(Row rows) {
    rows_.resize(std::size_t{(rows + rows_per_chunk - 1) / rows_per_chunk} * rows_per_chunk);
  }

  Doze& operator[](Row row) { return rows_[row]; }
  const Doze& operator[](Row row) const { return rows_[row]; }

  /// A row that is newer than the last `resize` is awake already.
  void rouse_by(Row row, Tick tick) {
    if (row < rows_.size()) {
      rows_[row].until = std::min(rows_[row].until, tick);
    }
  }

  void note_shared_read(Row row) {
    if (row < rows_.size()) {
      rows_[row].has_read_shared = true;
    }
  }

  void note_senses_read(Row row) {
    if (row < rows_.size()) {
      rows_[row].has_read_senses = true;
    }
  }

  void rouse(Row row) { rouse_by(row, Tick{0}); }

 private:
  HugeVector<Doze> rows_;
};

}  // namespace throng::mind
