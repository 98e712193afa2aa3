/// A game's end of the protocol. It connects again whenever it must, and then goes on where it left
/// off: no batch is lost or applied twice, and no event is skipped or repeated.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/error.hpp"
#include "throng/mirror.hpp"

namespace throng::client {

struct Options {
  /// HOST:PORT, with an IPv6 host in brackets.
  std::string address = "127.0.0.1:7420";
  /// By this the server remembers a game. Without one, a batch that is under way when the
  /// connection is lost may or may not have been applied, and `poll` throws.
  std::string name;
  std::string token;
  /// If unspecified, the most that the token allows.
  v1::Role role = v1::ROLE_UNSPECIFIED;
  /// The server's certificate must be for the host, and be signed by one in `ca_file` or, if that
  /// is empty, by one that the system trusts. Naming a file turns TLS on.
  bool tls = false;
  std::string ca_file;
  /// If false, `poll` throws when the connection fails.
  bool reconnects = true;
  /// A connection from which nothing comes for this long, though it is pinged, is given up.
  std::chrono::milliseconds patience{10000};
  /// Whether an event is confirmed once `on_event` has returned. If not, call `confirm`.
  bool confirms_events = true;
  /// Past this many batches, or requests, with no answer, `send` or `request` throws.
  std::size_t max_unacknowledged = 65536;
  /// In a cluster, the zone that it goes to, and follows from worker to worker. If empty, the first
  /// that it finds. A server that is no worker has all zones.
  std::string zone;
  /// Workers to ask as well, if `address` does not answer. It learns of the rest from them.
  std::vector<std::string> other_addresses;
};

struct Event {
  /// These two name it for good.
  std::uint64_t number = 0;
  std::uint64_t timeline = 0;
  std::uint64_t tick = 0;
  std::string instance;
  v1::Event body;
};

/// The present connection, for a caller's own poll.
struct SocketState {
  /// It is always worth reading.
  int descriptor = -1;
  bool wants_to_write = false;
  /// Those of this connection's frames, without TLS's own.
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
};

/// It has no thread: all happens in `poll`, the callbacks too, which may call anything but that.
/// If one throws, the connection is made anew, and an event that it was given comes again.
class Client {
 public:
  using OnAcknowledgement = std::function<void(const v1::Acknowledgement&)>;
  using OnReply = std::function<void(const v1::Reply&)>;

  explicit Client(Options options);
  /// Confirms what it can without waiting, and closes.
  ~Client();

  /// At each connection.
  std::function<void(const v1::Welcome&)> on_connect;
  /// At each loss, and each failure to connect, that it will try to mend.
  std::function<void(const Error&)> on_disconnect;
  std::function<void(const Event&)> on_event;
  /// Events were lost: they were too old, or the server's history is another.
  std::function<void()> on_resynchronise;
  /// Once the mirror has it.
  std::function<void(const v1::Snapshot&, const Mirror&)> on_snapshot;
  /// For every message, before it is acted on. Stats and layers come only this way.
  std::function<void(const v1::ServerMessage&)> on_message;

  /// Queues a batch. `then` is called once, and those of batches in their order. Throws
  /// std::length_error for one that is over a limit.
  void send(std::vector<v1::Command> commands, OnAcknowledgement then = {});
  /// Queues a query or a control, and sets its id. `then` is called once: with a refusal, if the
  /// connection is lost after it was sent.
  void request(v1::Request request, OnReply then = {});
  /// Replaces the subscription to its instance.
  void subscribe(const v1::Subscribe& subscription);
  /// Asks for events. Its `after` and `timeline` count only until the first has been answered.
  /// Without an `after`, batches wait for that answer, so that none of their events can be missed.
  void listen(const v1::Listen& wish = {});
  /// Tells the server that the game has dealt with the events up to this one for good.
  void confirm(const Event& event);

  /// Sends and takes what it can, and waits up to `limit` if nothing has come. Throws an Error for
  /// a failure that connecting again would not mend; the client is then of no more use.
  void poll(std::chrono::milliseconds limit = {});
  /// Only sends what it can, for a caller who knows that nothing has come.
  void flush();
  /// Polls for all of that time.
  void poll_for(std::chrono::milliseconds time);
  /// Polls until all batches and requests are answered, which gives true, or the time is up.
  bool settle(std::chrono::milliseconds limit);
  /// Drops the connection, and makes another.
  void reconnect();

  /// Null while it is not connected.
  const v1::Welcome* welcome() const;
  /// It is empty before the first snapshot, and keeps the last while the client is not connected.
  /// The reference is good from the subscription to the first poll after its end.
  const Mirror& mirror(const std::string& instance = "") const;
  /// The number of the last event that it has passed on, or passed over.
  std::optional<std::uint64_t> last_event() const;
  std::size_t unacknowledged() const;
  /// Between connections its descriptor is -1, which `poll(2)` passes over.
  SocketState socket() const;

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace throng::client
