/// How much of the tick each NPC gets. Without an `activity` section, all of this stays blank.
#pragma once

#include <cstdint>
#include <vector>

#include "content/fields.hpp"
#include "core/moment.hpp"
#include "core/row_set.hpp"
#include "core/sparse_column.hpp"
#include "senses/percepts.hpp"

namespace throng::mind {

struct ActivitySpec {
  /// From the nearest actor: within the first, an NPC thinks at every tick; past the second, it
  /// sleeps.
  float near_m = 40;
  float sleep_m = 150;
  /// Between the thoughts of one that is all but asleep.
  float interval_s = 0.8F;
  /// For which one that was roused stays wide awake.
  float linger_s = 5;
};

ActivitySpec read_activity(content::Fields& fields);

/// Has the same rows as `Entities`.
struct Wakes : Table {
  Wakes() : Table("wakes") {}

  Column<std::uint8_t> is_asleep{*this, "is_asleep"};
  /// Ticks that pass between two of its thoughts: one less than a power of two.
  Column<std::uint8_t> skips{*this, "skips"};
  /// One that sleeps or skips thoughts thinks at this tick all the same.
  SparseColumn<Tick> alarm{*this, "alarm", senses::never};
  /// How many thoughts in a row a sleeper has had for what its last timer set off.
  SparseColumn<std::uint8_t> dreams{*this, "dreams"};
  /// It is wide awake until then, from the next tick on.
  SparseColumn<Tick> roused_until{*this, "roused_until"};
  /// For an actor: where it last woke those around it.
  SparseColumn<Vec3> woke_at{*this, "woke_at", {HUGE_VALF, HUGE_VALF, HUGE_VALF}};
};

/// Who takes part in a tick. All but `wakes` is cache.
struct Activity {
  Wakes& wakes;
  /// Null if all are always awake.
  const ActivitySpec* spec;

  /// Every entity that is not asleep, but for squads.
  RowSet awake;
  /// The sleepers that have a timer due at this tick.
  RowSet dreamers;
  /// Sleepers whose `roused_until` or `alarm` has changed.
  std::vector<Row> disturbed;

  bool is_asleep(Row row) const { return wakes.is_asleep[row] != 0; }

  // None of these is for parallel phases.

  /// Has it wide awake for a while, however far the actors are.
  void rouse(Row row, const Moment& now) {
    if (spec == nullptr || row == no_row) {
      return;
    }
    wakes.roused_until.update(row, now.after(spec->linger_s) + 2);
    wakes.skips.update(row, 0);
    if (is_asleep(row)) {
      disturbed.push_back(row);
    }
  }

  /// For a sleeper, or a squad's own entity.
  void set_alarm(Row row, Tick tick) {
    if (wakes.alarm[row] != tick) {
      wakes.alarm.set(row, tick);
      disturbed.push_back(row);
    }
  }
  void nudge_if_awake(Row row, const Moment& now) {
    if (wakes.skips[row] != 0) {
      wakes.alarm.update(row, now.tick);
    }
  }
  /// Has it think as soon as it can, awake or not.
  void nudge(Row row, const Moment& now) {
    if (is_asleep(row)) {
      set_alarm(row, now.tick);
    } else {
      nudge_if_awake(row, now);
    }
  }
};

}  // namespace throng::mind
