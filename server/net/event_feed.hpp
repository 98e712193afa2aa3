/// Sends each listener every event once and in order, from where it left off and at its own pace.
#pragma once

#include "net/peer.hpp"
#include "replay/event_history.hpp"

namespace throng::net {

class EventFeed {
 public:
  EventFeed(Peers& peers, Metrics& metrics, replay::EventHistory history, std::uint64_t timeline)
      : peers_(peers), metrics_(metrics), history_(std::move(history)), timeline_(timeline) {}

  replay::EventHistory& history() { return history_; }

  /// `confirmed` is the last event that its name has confirmed, if there is one.
  void listen(Peer& peer, const v1::Listen& request, std::optional<std::uint64_t> confirmed);

  /// Sends some of what it lacks, if it has room. True if it then lacks none.
  bool serve(Peer& peer);

 private:
  Peers& peers_;
  Metrics& metrics_;
  replay::EventHistory history_;
  std::uint64_t timeline_;
};

}  // namespace throng::net
