/// The server's side of the protocol, for all clients and any transport. It has no socket, thread
/// or clock of its own, and lives on the network thread.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/vec.hpp"
#include "net/exchange.hpp"
#include "net/limits.hpp"
#include "net/link.hpp"

namespace throng::v1 {
class CommandBatch;
class Hello;
class ServerMessage;
class Subscribe;
}  // namespace throng::v1

namespace throng::net {

struct InstanceInfo {
  /// Empty for the main world.
  std::string instance;
  Bounds bounds;
  std::shared_ptr<const sim::Names> names;
};

/// What a client is told in answer to its hello.
struct Greeting {
  std::uint32_t tick_rate = 0;
  Tick tick{};
  std::vector<InstanceInfo> instances;
};

/// The numbers are those of v1::RefusalCode.
enum class Refusal : std::uint8_t {
  malformed = 1,
  too_large = 2,
  unsupported_version = 3,
  invalid = 4,
  no_hello = 5,
  server_full = 6,
  too_slow = 7,
  server_stopping = 8,
  server_failed = 9,
};

/// Takes a line for the server's own log.
using Notify = std::function<void(const std::string&)>;

class Hub {
 public:
  Hub(Greeting greeting, const Limits& limits, Exchange& exchange, Notify notify);
  ~Hub();

  /// The link must live until `leave`. If the server is full, it is refused at once.
  PeerId join(Link& link);
  void leave(PeerId id);

  /// Those that have joined and not left, even if they have been refused.
  std::size_t links() const { return peers_.size(); }

  bool is_greeted(PeerId id) const;
  bool awaits_acknowledgement(PeerId id) const;

  /// While this is false the transport must not call `receive`, and should not read.
  bool wants_message(PeerId id) const;
  std::size_t max_message_bytes(PeerId id) const;
  void receive(PeerId id, std::string_view bytes);

  /// Says why, and finishes the link. Only a peer's first refusal counts.
  void refuse(PeerId id, Refusal refusal, const std::string& reason);
  void refuse_all(Refusal refusal, const std::string& reason);

  /// Sends what the tick thread has published since the last call.
  void deliver_news();

 private:
  struct Peer;

  void greet(Peer& peer, const v1::Hello& hello);
  void submit(Peer& peer, const v1::CommandBatch& batch);
  void subscribe(Peer& peer, const v1::Subscribe& request);
  void acknowledge(const TickNews& news);
  void send_events(Tick tick, const WorldEvents& world);
  void send_new_names(InstanceInfo& info, const sim::View& view);
  void send_state(Peer& peer, const LatestState& latest);
  void send_layers(Peer& peer, const News& news);
  void send_unskippable(Peer& peer, std::string_view message);
  void refuse(Peer& peer, Refusal refusal, const std::string& reason);
  void resume_paused();

  Greeting greeting_;
  Limits limits_;
  Exchange& exchange_;
  Notify notify_;
  std::map<PeerId, std::unique_ptr<Peer>> peers_;
  std::uint64_t joined_ = 0;
  /// Those that have joined, and have neither left nor been refused.
  std::size_t clients_ = 0;
  std::size_t total_load_ = 0;
  PeerId last_submitter_{};
  /// Kept between snapshots, so that its entities are not allocated again.
  std::unique_ptr<v1::ServerMessage> snapshot_;
};

}  // namespace throng::net
