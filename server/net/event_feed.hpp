/// Sends each listener every event once and in order, from where it left off and at its own pace.
#pragma once

#include "net/peer.hpp"
#include "replay/event_history.hpp"

namespace throng::net {

class EventFeed {
 public:
  EventFeed(Peers& peers, Metrics& metrics, replay::EventHistory history, std::uint64_t timeline,
            std::vector<replay::Timeline> earlier, std::uint32_t tick_rate)
      : peers_(peers),
        metrics_(metrics),
        history_(std::move(history)),
        timeline_(timeline),
        earlier_(std::move(earlier)),
        tick_rate_(tick_rate) {}

  replay::EventHistory& history() { return history_; }

  /// `confirmed` is the last event that its name has confirmed, if there is one.
  void listen(Peer& peer, const v1::Listen& request, std::optional<std::uint64_t> confirmed);

  /// Sends some of what it lacks, if it has room. True if it then lacks none.
  bool serve(Peer& peer, Tick now);

 private:
  /// Whether all that the client was told in that timeline, up to that event, still stands.
  bool stands(const Peer& peer, std::uint64_t timeline, std::uint64_t event) const;

  Peers& peers_;
  Metrics& metrics_;
  replay::EventHistory history_;
  std::uint64_t timeline_;
  std::vector<replay::Timeline> earlier_;
  std::uint32_t tick_rate_;
};

}  // namespace throng::net
