/// Writes a log as a simulation runs. The records come in this order:
///
///     header, package, keyframe of the first tick
///     for each later tick: its inputs, if it has any; its outcome
///
/// Further keyframes are encoded on another thread, so each lies some way after its tick's outcome.
#pragma once

#include <cstdint>
#include <future>
#include <string>

#include "replay/file.hpp"
#include "replay/payloads.hpp"
#include "sim/load.hpp"

namespace throng::replay {

/// The default distance between keyframes, in simulated time.
constexpr std::uint64_t keyframe_interval_s = 60;

/// The header of a log that this program begins now.
Header make_header(const sim::Simulation& simulation, std::uint32_t tick_rate, std::uint64_t seed);

/// Each call throws an EnvironmentError if the file cannot be written, and must then be the last.
/// The log is still good up to the last tick whose outcome was written.
class Recorder {
 public:
  /// Begins the log from the simulation's present state. A keyframe follows each tick that is a
  /// multiple of `keyframe_every`; at 0, that is the ticks in `keyframe_interval_s`.
  Recorder(File file, const Header& header, const sim::Simulation& simulation,
           std::uint64_t keyframe_every = 0);

  /// Logs the inputs, makes the tick, and logs its outcome. The inputs come first, so that a tick
  /// that crashes can be replayed.
  const sim::TickReport& step(sim::Simulation& simulation, const TickInputs& inputs);

  /// Ends the log with a keyframe and syncs it. Without this it ends as it would after a crash.
  void close(const sim::Simulation& simulation);

  File& file() { return file_; }

 private:
  void begin_keyframe(const sim::Simulation& simulation);
  /// Waits for the one being encoded, if there is one, and writes it.
  void finish_keyframe();

  File file_;
  std::uint64_t keyframe_every_;
  Tick last_keyframe_{};
  std::future<std::string> keyframe_record_;
};

}  // namespace throng::replay
