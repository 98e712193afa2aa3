/// The authoritative loop: it makes each tick when its clock says so, between a server's clients
/// and its log.
#pragma once

#include <atomic>
#include <functional>

#include "net/absences.hpp"
#include "net/intake.hpp"
#include "net/server.hpp"
#include "net/timekeeper.hpp"
#include "replay/recorder.hpp"

namespace throng::net {

using AfterTick = std::function<void(const replay::TickInputs&, const sim::TickReport&)>;

struct LoopOptions {
  v1::ClockMode clock = v1::CLOCK_MODE_FREE;
  /// Simulated time for which the actors of a game that has gone stay.
  float grace_s = 30;
  /// For reloads. It is called on another thread.
  sim::WorldReader read;
  /// May be empty.
  AfterTick after_tick;
  /// Batches of the server's own, which come first in the tick that is about to be made. It may be
  /// empty.
  std::function<std::vector<Submission>()> own_batches;
};

/// All of it is for the tick thread. If the log cannot be written a call throws, and no client
/// hears of the tick that failed.
class LiveLoop {
 public:
  /// Starts the server. `events` are those up to the simulation's tick.
  LiveLoop(sim::Simulation& simulation, replay::Journal& journal, Server& server,
           std::uint64_t timeline, replay::EventHistory events, LoopOptions options);

  /// Until `stop` is set, which a signal handler may do.
  void run(const std::atomic<bool>& stop) {
    run_until([&] { return stop.load(); });
  }
  /// It asks many times a second, even while the clock stands.
  void run_until(FunctionRef<bool()> is_over);

  /// Those that no tick has taken.
  std::vector<replay::Confirmation> take_confirmations();

  // `run` is made of the rest.

  /// Takes in what clients have sent, and obeys their controls.
  void collect();
  bool has_batches() const { return intake_.has_ready(); }
  /// Makes a tick of what has been collected, and returns its inputs.
  replay::TickInputs tick();

 private:
  void take_deliveries();
  /// False if it is not done yet.
  bool obey(Control& control, v1::Reply& reply);

  bool checkpoint(Control& control, v1::Reply& reply);
  Tick now() const { return simulation_.report().tick; }
  LatestState latest() const;

  void count(const replay::TickInputs& inputs);

  sim::Simulation& simulation_;
  replay::Journal& journal_;
  Server& server_;
  LoopOptions options_;
  Intake intake_;
  Absences absences_;
  Timekeeper time_;
  /// By name, the latest that await a tick.
  std::map<std::string, replay::Confirmation> confirmations_;

  std::uint64_t counted_events_ = journal_.ledger().last_event;
};

}  // namespace throng::net
