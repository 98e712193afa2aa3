/// Serves clients over TCP from a thread of its own. The calls here are for the tick thread, and
/// but for `stop` none of them waits for a client or encodes for one.
#pragma once

#include <memory>
#include <optional>

#include "net/address.hpp"
#include "net/hub.hpp"
#include "net/intake.hpp"
#include "net/limits.hpp"
#include "replay/payloads.hpp"
#include "sim/load.hpp"
#include "sim/simulation.hpp"

namespace throng::net {

Greeting make_greeting(std::uint32_t tick_rate, const sim::TickReport& report);

class Server {
 public:
  /// Takes the port, so that one in use is found before any slow loading; clients wait until
  /// `start`. Throws an InputError for an unknown host, or an EnvironmentError.
  explicit Server(const Address& address, const Limits& limits = {});

  /// If it was started and not stopped, clients are told that the server failed.
  ~Server();

  /// With the port that the system chose, if 0 was asked for.
  const Address& address() const;
  bool is_loopback() const;

  /// `notify` is called on the network thread, and `read` on another, for reloads.
  void start(Greeting greeting, Notify notify, sim::WorldReader read);

  /// A batch of the server's own. Any thread may call this.
  void submit(std::string sender, std::vector<sim::Command> commands);

  /// The batches for the next tick of a world that runs on `content`, each whole, and each sender's
  /// in the order of their coming. Rethrows whatever ended the network thread.
  replay::TickInputs take_inputs(const std::shared_ptr<const sim::Content>& content);

  /// Its last tick must be the one that applied the last inputs taken.
  void publish(const sim::Simulation& simulation, const TickTiming& timing);

  /// Sends what was published, tells clients why it ends, and waits a moment for them to hear.
  void stop();

 private:
  class Network;
  std::unique_ptr<Network> network_;
  std::optional<Intake> intake_;
  std::vector<Ticket> tickets_;
};

}  // namespace throng::net
