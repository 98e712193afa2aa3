#include "net/peer.hpp"

#include <fmt/format.h>

namespace throng::net {

static_assert(raw(Refusal::malformed) == v1::RefusalCode_MIN + 1 &&
              raw(Refusal::elsewhere) == v1::RefusalCode_MAX);
static_assert(raw(Role::observer) == v1::ROLE_OBSERVER && raw(Role::admin) == v1::Role_MAX);

Peer& Peers::add(Link& link) {
  if (strangers_.size() >= limits_.strangers) {
    refuse((*this)[*strangers_.begin()], Refusal::no_hello,
           "too many connections have yet to say hello");
  }
  const PeerId id{++joined_};
  strangers_.insert(id);
  return all_.emplace(id, Peer{id, link}).first->second;
}

void Peers::remove(PeerId id) {
  if (const Peer& peer = (*this)[id]; !peer.is_refused) {
    strike_off(peer);
  }
  all_.erase(id);
}

Peer* Peers::find(PeerId id) {
  const auto found = all_.find(id);
  return found != all_.end() ? &found->second : nullptr;
}

Peer* Peers::find(const Line& line) {
  const auto named = by_name_.find(line.name);
  return find(named != by_name_.end() ? named->second : line.peer);
}

bool Peers::has_room_for(Role role, bool is_proven) const {
  const std::size_t senders = clients_ - metrics_.clients[raw(Role::observer) - 1];
  const bool may_crowd =
      role != Role::observer && (senders < limits_.clients || (role == Role::admin && is_proven));
  return clients_ < limits_.clients + (may_crowd ? spare_clients : 0);
}

void Peers::welcome(Peer& peer, Role role, const std::string& name) {
  strangers_.erase(peer.id);
  peer.role = role;
  peer.line = {name, name.empty() ? peer.id : PeerId{}};
  ++clients_;
  ++metrics_.clients[raw(role) - 1];
  if (name.empty()) {
    return;
  }
  Peer* older = find(peer.line);
  by_name_[name] = peer.id;
  if (older != nullptr) {
    refuse(*older, Refusal::replaced,
           fmt::format("a newer connection, from {}, has taken its name", peer.link.address()));
  } else {
    exchange_.deliver(Presence{name, true});
  }
}

void Peers::send(Peer& peer, std::string_view message) {
  if (!peer.is_refused) {
    metrics_.bytes_sent += message.size();
    peer.link.send(message);
  }
}

void Peers::answer(Peer& peer, const v1::ServerMessage& message) {
  if (peer.link.backlog_bytes() > limits_.backlog_bytes) {
    refuse(peer, Refusal::too_slow, "the client is too far behind in reading its answers");
  }
  send(peer, message.SerializeAsString());
}

void Peers::refuse(Peer& peer, Refusal refusal, const std::string& reason) {
  if (peer.is_refused) {
    return;
  }
  const bool is_ending = refusal == Refusal::server_stopping || refusal == Refusal::server_failed ||
                         refusal == Refusal::elsewhere;
  v1::ServerMessage message;
  message.mutable_refusal()->set_code(static_cast<v1::RefusalCode>(refusal));
  message.mutable_refusal()->set_reason(reason);
  message.mutable_refusal()->set_retry(is_ending || refusal == Refusal::no_hello ||
                                       refusal == Refusal::server_full ||
                                       refusal == Refusal::too_slow);
  // Only one who has shown a token may know the addresses.
  if (cluster_ != nullptr && is_ending && peer.may_know_zones) {
    *message.mutable_refusal()->mutable_zones() = cluster_->map();
  }
  send(peer, message.SerializeAsString());
  peer.is_refused = true;
  peer.held.reset();
  peer.link.finish();
  strike_off(peer);
  ++metrics_.refusals[raw(refusal)];
  if (notify_ && !is_ending) {
    notify_(fmt::format("refused {}: {}", peer.link.address(), reason));
  }
}

void Peers::strike_off(const Peer& peer) {
  if (peer.open_requests > 0) {
    exchange_.deliver(Departure{peer.id});
  }
  strangers_.erase(peer.id);
  if (peer.role) {
    --clients_;
    --metrics_.clients[raw(*peer.role) - 1];
  }
  if (const auto named = by_name_.find(peer.line.name);
      named != by_name_.end() && named->second == peer.id) {
    by_name_.erase(named);
    exchange_.deliver(Presence{peer.line.name, false});
  }
}

}  // namespace throng::net
