/// The server's side of the protocol, for all clients and any transport. It has no socket or clock
/// of its own, and lives on the network thread.
#pragma once

#include "net/batch_desk.hpp"
#include "net/event_feed.hpp"
#include "net/reference_desks.hpp"
#include "net/state_feed.hpp"

namespace throng::net {

/// What a server has from before its first client.
struct Past {
  std::uint32_t tick_rate = 0;
  std::uint64_t timeline = 0;
  replay::Accounts accounts;
  replay::EventHistory events;
  std::vector<replay::Timeline> earlier;
  bool is_replay = false;
};

struct HubParts {
  const Limits& limits;
  const Tokens& tokens;
  Exchange& exchange;
  Metrics& metrics;
  ReferenceDesks& desks;
  /// Null unless it is a worker.
  const ClusterBoard* cluster = nullptr;
};

class Hub final : public Switchboard {
 public:
  /// The first state must have been published before any client joins.
  Hub(const HubParts& parts, Past past, Notify notify);

  PeerId join(Link& link) override;
  void leave(PeerId id) override;
  bool is_greeted(PeerId id) const override { return peers_[id].role.has_value(); }
  bool awaits_answers(PeerId id) const override;
  bool wants_message(PeerId id) const override;
  std::size_t max_message_bytes(PeerId id) const override;
  void receive(PeerId id, std::string_view bytes) override;
  void on_drained(PeerId id) override { serve(peers_[id]); }
  void on_clock(PeerId id, bool has_input_ended) override;
  void refuse(PeerId id, Refusal refusal, const std::string& reason) override;

  void refuse_all(Refusal refusal, const std::string& reason);
  /// Takes in what the tick thread has published since the last call. All clients are then owed a
  /// turn.
  void take_news();
  /// Gives some their turns, so that the thread can read between the calls. False once none is
  /// owed.
  bool serve_some();
  void count_entities() const { states_.count_entities(); }
  /// For a query.
  void deliver_reply(PeerId id, const v1::Reply& reply);

 private:
  void dispatch(Peer& peer, const v1::ClientMessage& message);
  void greet(Peer& peer, const v1::Hello& hello);
  void listen(Peer& peer, const v1::Listen& request);
  std::optional<std::uint64_t> confirmed_event_of(const std::string& name) const;
  void confirm(const Peer& peer, std::uint64_t batch, std::optional<std::uint64_t> event);
  /// Sends what it lacks, in order, as far as it has room.
  void serve(Peer& peer);

  // In hub_requests.cpp.
  /// Empty if it may go on to be answered.
  std::string objection_to(const Peer& peer, const v1::Request& request) const;
  void ask(Peer& peer, const v1::Request& request);
  void send_reply(Peer& peer, const v1::Reply& reply);

  HubParts parts_;
  std::uint32_t tick_rate_;
  std::uint64_t timeline_;
  bool is_replay_;
  /// Empty unless it is a worker.
  std::string zone_;
  Peers peers_;
  BatchDesk batches_;
  EventFeed events_;
  StateFeed states_;
  /// The last to have had its turn, and how many more are owed one.
  PeerId turn_{};
  std::size_t turns_owed_ = 0;
  /// By name: confirmations that the ledger has yet to show.
  std::map<std::string, std::uint64_t> confirmed_events_;
};

}  // namespace throng::net
