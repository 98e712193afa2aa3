/// Serves clients from a thread of its own. The calls here are for the tick thread, and but for
/// `stop` none of them waits for a client or encodes for one.
#pragma once

#include <atomic>
#include <optional>

#include "net/hub.hpp"
#include "net/lobby.hpp"
#include "net/transport/transport.hpp"
#include "net/web_guard.hpp"

namespace throng::net {

struct ServerOptions {
  /// With tokens they may be public whatever they say.
  Ports ports;
  Limits limits;
  Tokens tokens;
  WebGuard guard;
  /// It is called on the network thread.
  Notify notify;
  /// The log or the data folder from which past ticks are answered; empty for none.
  std::string log;
  /// For a worker. It must outlive the server.
  const ClusterBoard* cluster = nullptr;
};

class Server {
 public:
  /// Takes the ports, so that one in use is found before any slow loading. HTTP is served at once;
  /// clients wait until `start`. Throws an InputError or an EnvironmentError.
  explicit Server(ServerOptions options);
  /// If it was not stopped, clients are told that the server failed.
  ~Server();

  /// With the ports that the system chose, if 0 was asked for.
  const Address& address() const { return transport_.address(); }
  const Address& http_address() const { return transport_.http_address(); }
  bool is_loopback() const { return transport_.is_loopback(); }
  bool has_tokens() const { return !options_.tokens.is_empty(); }

  Exchange& exchange() { return exchange_; }
  Metrics& metrics() { return metrics_; }

  /// For a worker, until `start`: clients are told where the zones are.
  void stand_by();
  /// `first` has the state and every view.
  void start(Past past, News first);
  /// Each rethrows whatever ended the network thread.
  void publish(News news);
  void rethrow_failure() const { transport_.rethrow_failure(); }

  /// Each sends what was published, tells clients why it ends, and waits a moment for them to hear.
  void stop();
  void fail(const std::string& reason);
  /// For a worker that has its zone no longer.
  void send_elsewhere();

 private:
  void serve();
  WebResponse answer(const WebRequest& request);
  WebResponse answer_socket(const WebRequest& request);
  void end(Refusal refusal, const std::string& reason);

  ServerOptions options_;
  Exchange exchange_;
  Metrics metrics_;
  /// These three are the network thread's own.
  std::optional<Lobby> lobby_;
  std::optional<Hub> hub_;
  bool is_serving_ = false;
  Transport transport_;
  ReferenceDesks desks_;
};

}  // namespace throng::net
