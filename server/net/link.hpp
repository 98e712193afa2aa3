/// One client's connection, as the protocol sees it. A transport supplies whole messages and takes
/// whole messages; how they are framed and carried is its own affair.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace throng::net {

/// No call waits, and none calls back into the hub before it returns.
class Link {
 public:
  virtual void send(std::string_view message) = 0;

  /// Whether the client has yet to make room for what was sent before. Writing begins only when the
  /// hub returns, so what the hub sends in one go does not count against that go.
  virtual bool is_behind() const = 0;

  /// Bytes that wait behind the write in progress.
  virtual std::size_t backlog_bytes() const = 0;

  /// The hub may now take messages that it would not take before.
  virtual void resume() = 0;

  /// Closes the connection once what was sent has gone, or soon in any case.
  virtual void finish() = 0;

  /// The other end, for the server's own log.
  virtual std::string address() const = 0;

 protected:
  ~Link() = default;
};

}  // namespace throng::net
