/// The protocol of a worker that has no zone: it tells each client where the zones are.
#pragma once

#include "net/greeting.hpp"

namespace throng::net {

class Lobby final : public Switchboard {
 public:
  Lobby(Peers peers, const Tokens& tokens, const ClusterBoard& cluster)
      : peers_(std::move(peers)), tokens_(tokens), cluster_(cluster) {}

  PeerId join(Link& link) override { return peers_.add(link).id; }
  void leave(PeerId id) override { peers_.remove(id); }
  bool is_greeted(PeerId /*id*/) const override { return false; }
  bool awaits_answers(PeerId /*id*/) const override { return false; }
  bool wants_message(PeerId id) const override { return !peers_[id].is_refused; }
  std::size_t max_message_bytes(PeerId /*id*/) const override { return max_hello_bytes; }
  void on_drained(PeerId /*id*/) override {}
  void on_clock(PeerId /*id*/, bool /*has_input_ended*/) override {}

  void receive(PeerId id, std::string_view bytes) override {
    if (v1::ClientMessage message; !parse_quietly(bytes, message) || !message.has_hello()) {
      refuse(id, Refusal::malformed, "the first message must be a hello");
    } else if (vet(peers_, peers_[id], message.hello(), tokens_, &cluster_)) {
      refuse(id, Refusal::elsewhere, "this worker stands by");
    }
  }

  void refuse(PeerId id, Refusal refusal, const std::string& reason) override {
    peers_.refuse(peers_[id], refusal, reason);
  }

  void refuse_all(Refusal refusal, const std::string& reason) {
    for (auto& [id, peer] : peers_.all()) {
      peers_.refuse(peer, refusal, reason);
    }
  }

 private:
  Peers peers_;
  const Tokens& tokens_;
  const ClusterBoard& cluster_;
};

}  // namespace throng::net
