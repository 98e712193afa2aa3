/// Logs that are made from a re-simulation.
#pragma once

#include "replay/playback.hpp"
#include "replay/recorder.hpp"

namespace throng::debug {

/// The name that a log has until it is whole.
std::string draft_of(const std::string& path);

class DraftLog {
 public:
  /// It begins with the simulation's state, which stands for that of the archive at the same tick.
  DraftLog(std::string path, const replay::Archive& archive, const sim::Simulation& simulation);

  /// The tick keeps the time of day that it has in the archive.
  const sim::TickReport& step(sim::Simulation& simulation, const replay::TickInputs& inputs);

  void finish(const sim::Simulation& simulation);

 private:
  /// It is made before the recorder, so that it cleans up even if that cannot begin.
  struct Sweeper {
    explicit Sweeper(std::string draft) : path(std::move(draft)) {}
    Sweeper(const Sweeper&) = delete;
    Sweeper& operator=(const Sweeper&) = delete;
    ~Sweeper();

    std::string path;
  };

  std::string path_;
  Sweeper sweeper_{draft_of(path_)};
  const replay::Archive& archive_;
  replay::Recorder recorder_;
};

/// Throws an InputError if damage leaves a gap between the two.
void require_unbroken(const replay::Archive& archive, Tick from, Tick to);

/// Writes a log of the state after `from` and the ticks up to `to`, under the present rules.
void cut(replay::Playback& playback, Tick from, Tick to, const std::string& path);

}  // namespace throng::debug
