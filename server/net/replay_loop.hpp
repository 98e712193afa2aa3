/// Plays a log to a server's clients, as if it were being made.
#pragma once

#include <atomic>

#include "net/server.hpp"
#include "net/timekeeper.hpp"
#include "replay/playback.hpp"

namespace throng::net {

/// All clients share its clock. At the end of the log it waits for more to be written.
class ReplayLoop {
 public:
  /// Starts the server, at the tick where the playback stands.
  ReplayLoop(replay::Archive& archive, replay::Playback& playback, Server& server,
             v1::ClockMode mode);

  /// Until `stop` is set, which a signal handler may do.
  void run(const std::atomic<bool>& stop);

 private:
  void collect();
  /// False if it is not done yet.
  bool obey(Control& control, v1::Reply& reply, News& news);
  void refuse(Submission& batch, News& news);
  /// False at the end of the log.
  bool has_next();
  /// False if there is none to make, or the log cannot give it.
  bool try_tick();
  void tick();
  /// For when the playback has not come from the tick before.
  void show_all(News& news);
  void publish(News news);

  replay::Archive& archive_;
  replay::Playback& playback_;
  Server& server_;
  Timekeeper time_;
  std::vector<Control> controls_;
  /// The instances that clients have been told of.
  std::set<std::string> shown_;
  std::uint64_t jumps_ = 0;
  /// Why it stands where it does, until the next seek; usually empty.
  std::string fault_;
};

}  // namespace throng::net
