/// A plain, blocking client of the protocol, for the program's own tools and its tests.
#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>

#include "net/stream.hpp"
#include "sim/commands.hpp"
#include "throng/v1/connection.pb.h"
#include "wire/framing.hpp"

namespace throng::net {

/// Long enough for a server that has its port but is still baking a small level.
constexpr std::chrono::milliseconds default_patience{30000};

/// Each call throws an EnvironmentError if the connection fails or the other end is no server.
class Client {
 public:
  /// Connects, and says nothing yet.
  explicit Client(const Address& address) : stream_(address, default_patience) {}

  /// Says hello and waits for the answer. A refusal is thrown.
  v1::Welcome greet(const std::string& name);

  void subscribe(const v1::Subscribe& request);

  /// Sends the next batch and returns its number. Throws an InputError if it is over a limit.
  std::uint64_t send_batch(std::span<const sim::Command> commands);

  void send(const v1::ClientMessage& message);

  /// The next message, which may be a refusal.
  v1::ServerMessage receive();

  /// Skips to the next message with this body. A refusal on the way is thrown.
  v1::ServerMessage receive(v1::ServerMessage::BodyCase body);

  [[noreturn]] void fail(const v1::Refusal& refusal) const;

  Stream& stream() { return stream_; }

 private:
  Stream stream_;
  wire::FrameReader frames_;
  std::uint64_t batches_ = 0;
};

}  // namespace throng::net
