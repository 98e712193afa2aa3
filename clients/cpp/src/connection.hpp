/// One connection to a server, as messages. It is no part of the API.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "throng/error.hpp"

namespace throng::client {

struct Endpoint {
  /// HOST:PORT, with an IPv6 host in brackets.
  std::string address = "127.0.0.1:7420";
  /// As in `Options`.
  bool tls = false;
  std::string ca_file;
};

/// Only looking up a name and `wait` ever block. A call that finds the connection ended or broken
/// throws an Error, and must be the last. Bad settings throw std::invalid_argument.
class Connection {
 public:
  /// Begins to connect. Of a host's addresses, each later `attempt` tries another first.
  explicit Connection(const Endpoint& endpoint, unsigned attempt = 0);
  ~Connection();

  /// These only queue: `flush` and `receive` do the writing.
  void send(const v1::ClientMessage& message);
  void send_bytes(std::string_view bytes);
  void flush();
  /// Once all is written, tells the other end that nothing more will be.
  void end_writing();

  /// False if no whole message has come.
  bool receive(v1::ServerMessage& message);

  /// Until there may be something to do, or the time is up, which gives false.
  bool wait(std::chrono::milliseconds limit) const;
  /// For a caller's own poll: it is always worth reading.
  int descriptor() const;
  bool wants_to_write() const;

  bool has_unsent_bytes() const;
  /// Those of frames, without TLS's own.
  std::uint64_t bytes_sent() const;
  std::uint64_t bytes_received() const;

 private:
  class Socket;
  std::unique_ptr<Socket> socket_;
};

}  // namespace throng::client
