/// The network thread and its two ports. This is all that the rest of the server sees of Asio,
/// Beast and TLS.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "net/address.hpp"
#include "net/limits.hpp"
#include "net/link.hpp"

namespace throng::net {

struct WebRequest {
  std::string method;
  /// Without its query.
  std::string path;
  std::string host;
  std::optional<std::string> origin;
  bool wants_socket = false;
  /// The other end, for the server's own log.
  std::string address;
};

struct WebResponse {
  /// With 101, the connection becomes a WebSocket link.
  unsigned status = 200;
  std::string body;
  std::string type = "text/plain; charset=utf-8";
};

struct Ports {
  Address listen;
  /// If absent, 7421 on loopback; or a free port, if that is taken or the other is left to chance.
  std::optional<Address> http;
  /// Whether either may be one that other machines can reach.
  bool may_be_public = false;
  /// PEM files, for both ports. Both are empty for no TLS.
  std::string certificate;
  std::string key;
};

class Transport {
 public:
  using WebHandler = std::function<WebResponse(const WebRequest&)>;

  /// Takes the ports, and begins to serve HTTP. Throws an InputError for a bad host, certificate or
  /// key, or an EnvironmentError.
  Transport(const Ports& ports, const Limits& limits, WebHandler handler);
  ~Transport();

  /// With the ports that the system chose.
  const Address& address() const;
  const Address& http_address() const;
  bool is_loopback() const;

  /// Any thread may call this.
  void post(std::function<void()> work);
  /// Only on the network thread. Until this, clients wait, and the handler must not give 101.
  /// Those that are connected stay with the switchboard that they have.
  void admit_to(Switchboard& switchboard);

  /// Closes the ports, calls `farewell`, which must finish every link, and waits for those to
  /// close.
  void stop(std::function<void()> farewell);
  /// Whatever ended the network thread.
  void rethrow_failure() const;

 private:
  class Thread;
  std::unique_ptr<Thread> thread_;
};

}  // namespace throng::net
