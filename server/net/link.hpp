/// Where the protocol and its transports meet. A transport supplies whole messages and takes whole
/// messages; how they are framed and carried is its own affair. All of it is for the network
/// thread.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace throng::net {

/// Never reused, so that an answer cannot reach a later connection. 0 is the server itself.
enum class PeerId : std::uint64_t {};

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
  unauthorised = 10,
  replaced = 11,
  elsewhere = 12,
};

/// One client's connection. No call waits, and none calls the switchboard before it returns.
class Link {
 public:
  /// Writing begins at `flush` or `finish`, or when a call from this link to the switchboard
  /// returns.
  /// So all that one tick has for a client goes in one write.
  virtual void send(std::string_view message) = 0;
  virtual void flush() = 0;

  /// Whether a write is in progress.
  virtual bool is_behind() const = 0;
  /// Bytes that wait behind that.
  virtual std::size_t backlog_bytes() const = 0;

  /// The switchboard may now take messages that it would not take before.
  virtual void resume() = 0;

  /// Closes the connection once what was sent has gone, or soon in any case.
  virtual void finish() = 0;

  /// The other end, for the server's own log.
  virtual std::string address() const = 0;

 protected:
  ~Link() = default;
};

/// What a link reports to.
class Switchboard {
 public:
  /// The link must live until `leave`.
  virtual PeerId join(Link& link) = 0;
  virtual void leave(PeerId id) = 0;

  virtual bool is_greeted(PeerId id) const = 0;
  virtual bool awaits_answers(PeerId id) const = 0;
  /// While this is false the link must not call `receive`, and should not read.
  virtual bool wants_message(PeerId id) const = 0;
  virtual std::size_t max_message_bytes(PeerId id) const = 0;

  virtual void receive(PeerId id, std::string_view bytes) = 0;
  /// All that was sent has been written.
  virtual void on_drained(PeerId id) = 0;
  /// A few times a second.
  virtual void on_clock(PeerId id, bool has_input_ended) = 0;

  /// Says why, and finishes the link. Only a peer's first refusal counts.
  virtual void refuse(PeerId id, Refusal refusal, const std::string& reason) = 0;

 protected:
  ~Switchboard() = default;
};

}  // namespace throng::net
