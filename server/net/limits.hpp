/// The bounds on what clients may cost a server. docs/limits.md states them for users.
#pragma once

#include <chrono>
#include <cstddef>

namespace throng::net {

/// The most in a connection's first message. It is small, so that stray bytes are soon refused.
constexpr std::size_t max_hello_bytes = 4096;
constexpr std::size_t max_name_bytes = 128;
constexpr std::size_t max_batch_commands = 16384;
/// With this many requests unanswered, a client is not read from.
constexpr std::size_t max_open_requests = 256;
/// Of one connection, and the instances that it may listen to by name.
constexpr std::size_t max_subscriptions = 16385;

/// Beyond the limit of clients: see `Peers::has_room_for`.
constexpr std::size_t spare_clients = 16;

struct Limits {
  /// Those that have been welcomed.
  std::size_t clients = 2048;
  /// Connections that have yet to say hello, and those of HTTP. Past either count the oldest is
  /// dropped, so that silent ones cannot keep others out.
  std::size_t strangers = 2048;

  /// The load of the batches that await their tick, for one client and for all. A batch's load is
  /// 1, and 1 for each command and for each 256 bytes. Past either bound the server stops reading
  /// until the next tick, so a sender is slowed and nothing is lost.
  std::size_t client_load = 16384;
  std::size_t total_load = 65536;

  /// Answers that wait behind the write in progress. They cannot be skipped as snapshots can, so
  /// past this the client is dropped.
  std::size_t backlog_bytes = std::size_t{16} << 20U;
  /// What the system may hold for a client. More would only queue up stale snapshots.
  int send_buffer_bytes = 256 << 10;

  /// For the handshake of TLS, and the hello or an HTTP request.
  std::chrono::milliseconds hello_time{5000};
  /// For a client whose buffers are full to make some room in them, and for a message that has
  /// begun to come whole.
  std::chrono::milliseconds stall_time{10000};
  /// For a refused client to read why.
  std::chrono::milliseconds farewell_time{1000};
};

}  // namespace throng::net
