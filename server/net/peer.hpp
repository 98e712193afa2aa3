/// One connection as the protocol sees it, and the list of them all.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "net/access.hpp"
#include "net/cluster_board.hpp"
#include "net/exchange.hpp"
#include "net/limits.hpp"
#include "net/metrics.hpp"
#include "net/subscription.hpp"
#include "throng/v1/connection.pb.h"

namespace throng::net {

/// Takes a line for the server's own log.
using Notify = std::function<void(const std::string&)>;

struct Peer {
  PeerId id;
  Link& link;
  /// Absent until it has been welcomed.
  std::optional<Role> role;
  bool is_refused = false;
  bool may_know_zones = false;
  Line line;
  std::uint64_t session = 0;

  /// The highest batch that this connection has sent.
  std::uint64_t last_batch = 0;
  /// Of its batches that await their tick.
  std::size_t load = 0;
  /// One that there was no room for. Nothing more is read meanwhile.
  std::optional<Submission> held;
  std::size_t open_requests = 0;
  /// They wait for all else of their tick to be sent.
  std::vector<v1::Reply> replies;

  /// The last event that it has, if it listens.
  std::optional<std::uint64_t> last_event;
  /// The last that it knows it has, which lags while events are not for it; and since when.
  std::uint64_t last_event_told = 0;
  Tick told_at{};
  /// Its hello named batches as acknowledged that the server does not have.
  bool has_lost_batches = false;
  /// Empty for all.
  std::set<std::string> heard_instances;
  /// By instance.
  std::map<std::string, Subscription> subscriptions;
};

class Peers {
 public:
  /// `cluster` may be null.
  Peers(const Limits& limits, Exchange& exchange, Metrics& metrics, Notify notify,
        const ClusterBoard* cluster)
      : limits_(limits),
        exchange_(exchange),
        metrics_(metrics),
        notify_(std::move(notify)),
        cluster_(cluster) {}

  Peer& add(Link& link);
  void remove(PeerId id);
  Peer& operator[](PeerId id) { return all_.at(id); }
  const Peer& operator[](PeerId id) const { return all_.at(id); }
  /// Null if it has left.
  Peer* find(PeerId id);
  /// The connection that a line now has; null if it has none.
  Peer* find(const Line& line);

  /// In the order of their coming.
  std::map<PeerId, Peer>& all() { return all_; }
  /// Those that have been welcomed, and have neither left nor been refused.
  std::size_t clients() const { return clients_; }
  /// Whether there is room for one more. Observers cannot keep a game out, nor any client an admin
  /// who has proved to be one.
  bool has_room_for(Role role, bool is_proven) const;

  /// Any other with its name is refused.
  void welcome(Peer& peer, Role role, const std::string& name);

  /// For what the client gets only when it has room for it.
  void send(Peer& peer, std::string_view message);
  /// For the rest. A client that has too much of that waiting is refused.
  void answer(Peer& peer, const v1::ServerMessage& message);
  void refuse(Peer& peer, Refusal refusal, const std::string& reason);

 private:
  void strike_off(const Peer& peer);

  const Limits& limits_;
  Exchange& exchange_;
  Metrics& metrics_;
  Notify notify_;
  const ClusterBoard* cluster_;

  std::map<PeerId, Peer> all_;
  std::set<PeerId> strangers_;
  std::map<std::string, PeerId> by_name_;
  std::uint64_t joined_ = 0;
  std::size_t clients_ = 0;
};

}  // namespace throng::net
