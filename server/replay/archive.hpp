/// All that can be read of a log or a data folder, past any damage, as one line of ticks.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "replay/log_reader.hpp"

namespace throng::replay {

class Archive {
 public:
  /// Throws an InputError if nothing at `path` holds any state.
  explicit Archive(std::string path);

  /// Takes in what a writer has added or deleted since. It replaces the stretches.
  void refresh();

  const std::string& path() const { return path_; }

  /// In order. Each begins at the tick at which the one before it ends, or else after a gap.
  std::span<const LogReader> stretches() const { return stretches_; }

  /// Damaged bytes, files that cannot be read, and ticks that are missing between files.
  const std::vector<Damage>& damage() const { return damage_; }

  Tick first_tick() const { return stretches_.front().summary().first_tick; }
  Tick last_tick() const { return stretches_.back().summary().last_tick; }
  std::uint32_t tick_rate() const { return stretches_.back().header().tick_rate; }

  /// The last that holds the state after a tick; null if none does.
  const LogReader* find(Tick tick) const;
  /// The same, but it throws an InputError that says which ticks there are.
  const LogReader& at(Tick tick) const;

  /// The first tick from this one on that it holds, or else its last.
  Tick next_held(Tick tick) const;
  /// The earliest from which it can be played to this one with no gap.
  Tick unbroken_since(Tick tick) const;

  /// When a tick was made. In a log of `throng run`, ticks count as evenly spaced from its start.
  std::int64_t unix_ms_of(Tick tick) const;
  /// The last tick that was made by then, or the first of all.
  Tick tick_at(std::int64_t unix_ms) const;

  /// Visits the logged ticks after `after`, up to `last`, without making them.
  void read(Tick after, Tick last, const std::function<void(const LoggedTick&)>& visit) const;

 private:
  struct Volume {
    std::optional<Tick> until;
    /// Null if it cannot be read, and then `fault` says why.
    std::shared_ptr<LogFile> file;
    std::string fault;
  };

  void open_folder();
  void list(const std::string& path, const Volume& volume);

  std::string path_;
  bool is_folder_;
  /// By number, or the one file under 0.
  std::map<std::uint64_t, Volume> volumes_;
  std::vector<LogReader> stretches_;
  std::vector<Damage> damage_;
};

}  // namespace throng::replay
