/// Makes a simulation's ticks, and keeps their ledger and their log. The records come in this
/// order:
///
///     header, package, keyframe of the first tick
///     for each later tick: its inputs, if it has any; its outcome
///
/// Further keyframes are written by another thread, so each lies some way after its tick's outcome,
/// or else begins the next file of a folder.
#pragma once

#include <cstdint>
#include <future>
#include <memory>

#include "replay/data_folder.hpp"
#include "replay/drafter.hpp"
#include "replay/journal.hpp"
#include "replay/log_writer.hpp"
#include "sim/load.hpp"

namespace throng::replay {

/// The default distance between keyframes, in simulated time.
constexpr std::uint64_t keyframe_interval_s = 60;

/// In milliseconds since 1970 UTC.
std::int64_t time_of_day();

/// At random, and never 0.
std::uint64_t new_timeline();

/// The header of a log that this program begins now.
Header make_header(const sim::Simulation& simulation, std::uint32_t tick_rate, std::uint64_t seed);

struct LogPolicy {
  /// A keyframe follows each tick that is a multiple of this; at 0, the ticks in
  /// `keyframe_interval_s`.
  std::uint64_t keyframe_every = 0;
  /// Whether each tick is on the disk before `step` returns, and not just with the system.
  bool syncs = false;
  /// Once a file has grown by this much, the next keyframe begins another.
  std::uint64_t rotate_bytes = std::uint64_t{64} << 20U;
  /// The oldest files of a folder go while all take more.
  std::uint64_t retain_bytes = std::uint64_t{10} << 30U;

  std::uint64_t keyframe_period(std::uint32_t tick_rate) const {
    return keyframe_every > 0 ? keyframe_every : keyframe_interval_s * tick_rate;
  }
};

/// Each call throws an EnvironmentError if the log cannot be written, and must then be the last.
/// The log is still good up to the last tick whose outcome was written.
class Recorder final : public Journal {
 public:
  /// It keeps only the ledger.
  Recorder() = default;
  /// Begins one file from the simulation's present state.
  Recorder(File file, const Header& header, const sim::Simulation& simulation,
           std::uint64_t keyframe_every = 0);
  /// Begins the next file of a folder, which must outlive this.
  Recorder(DataFolder& folder, const Header& header, const sim::Simulation& simulation,
           Ledger ledger, const LogPolicy& policy);

  /// The inputs are logged before the tick is made, so that one that crashes can be replayed.
  const sim::TickReport& step(sim::Simulation& simulation, const TickInputs& inputs,
                              std::int64_t unix_ms) override;
  const sim::TickReport& step(sim::Simulation& simulation, const TickInputs& inputs) {
    return step(simulation, inputs, 0);
  }

  const Ledger& ledger() const override { return ledger_; }
  const Postings& postings() const override { return postings_; }

  bool keeps_log() const override { return writer_ != nullptr; }
  const std::string& path() const { return writer_->file().path(); }

  void checkpoint(const sim::Simulation& simulation) override;
  bool is_settled() override;

  /// Ends the log with a keyframe and syncs it. Without this it ends as it would after a crash.
  /// `confirmations` are those that no tick has taken.
  void close(const sim::Simulation& simulation, std::vector<Confirmation> confirmations = {});

 private:
  DraftKeyframe capture(const sim::Simulation& simulation);
  /// Returns where in the file it begins.
  std::uint64_t write(const std::string& record);
  void write_outcome(const sim::TickReport& report, std::int64_t unix_ms,
                     std::optional<std::uint64_t> inputs_offset);
  void begin_keyframe(const sim::Simulation& simulation);
  /// Waits for the one being written, if there is one, and moves to the file that it began, if any.
  void settle();

  DataFolder* folder_ = nullptr;
  Header header_;
  LogPolicy policy_;
  Ledger ledger_;
  Postings postings_;
  Drafter drafter_;
  std::unique_ptr<LogWriter> writer_;
  Tick last_keyframe_{};
  /// While the next file is being begun: the ticks that it must be given too.
  std::optional<std::string> overlap_;
  /// It gives the next file, or null. Being last, it ends before what it uses is destroyed.
  std::future<std::unique_ptr<LogWriter>> job_;
};

}  // namespace throng::replay
