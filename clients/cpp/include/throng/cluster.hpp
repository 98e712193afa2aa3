/// A game's end of a whole cluster: a Client for each zone, and commands that find their entity
/// wherever it has gone. Given a lone server, it has one zone, whose name is empty.
#pragma once

#include "throng/client.hpp"

namespace throng::client {

struct ClusterResult {
  v1::CommandResult result;
  /// That gave it, and at which of its ticks.
  std::string zone;
  std::uint64_t tick = 0;
  /// The server has forgotten how it went. It has a refusal then, but may have been applied.
  bool forgotten = false;
};

/// It has no thread: all happens in `poll`.
class Cluster {
 public:
  using OnResult = std::function<void(const ClusterResult&)>;

  /// The addresses are of any workers. `zone` is not used.
  explicit Cluster(Options options);
  ~Cluster();

  /// Once for each zone, before its client connects: the place to listen and to subscribe.
  std::function<void(const std::string& zone, Client&)> on_zone;

  /// One that changes an entity goes to that entity's zone, after the earlier ones that name it in
  /// the same way. A spawn goes to the zone of its position. Any other goes to all, and counts as
  /// applied if one applies it. Its `instance` may name a zone: where to look first, or for those
  /// others the only one. Any other instance is in the zone that has the origin. With only one
  /// zone, all keep their order. Throws std::length_error if it is too large, or too many await
  /// results.
  void send(v1::Command command, OnResult then = {});

  /// As those of Client.
  void poll(std::chrono::milliseconds limit = {});
  void poll_for(std::chrono::milliseconds time);
  bool settle(std::chrono::milliseconds limit);

  /// Empty until a worker has answered.
  const std::vector<v1::Zone>& zones() const;
  /// These two throw std::out_of_range if there is no such zone, or none is known yet.
  const std::string& zone_at(float x, float z) const;
  /// For its mirror, its requests and its instances.
  Client& client(const std::string& zone);

 private:
  class Router;
  std::unique_ptr<Router> router_;
};

}  // namespace throng::client
