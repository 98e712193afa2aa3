/// Sends subscribers what a newer tick makes worthless: snapshots, stats and layers.
#pragma once

#include <memory>

#include "net/peer.hpp"

namespace throng::net {

void describe_instance(const sim::View& view, v1::InstanceInfo& out);

class StateFeed {
 public:
  StateFeed(Peers& peers, Exchange& exchange, Metrics& metrics, std::uint32_t tick_rate)
      : peers_(peers), exchange_(exchange), metrics_(metrics), tick_rate_(tick_rate) {}

  /// Takes its state, views and layers.
  void update(News& news);

  const LatestState& latest() const { return latest_; }
  /// Null if there is no such instance.
  std::shared_ptr<const sim::View> view_of(const std::string& instance) const;
  void list_instances(v1::Welcome& welcome) const;
  /// Sets the metrics that are sums over all worlds.
  void count_entities() const;

  void subscribe(Peer& peer, const v1::Subscribe& request);
  /// Sends what is due to a client that has room for it.
  void serve(Peer& peer);

 private:
  struct Shown {
    std::shared_ptr<const sim::View> view;
    /// No other view has it.
    std::uint64_t version = 0;
    /// Null until somebody looks.
    std::unique_ptr<wire::Stage> stage;
    bool is_staged = false;
    /// The latest reading of each that was asked for.
    std::map<std::string, sim::LayerView> layers;
  };

  /// For a tick that does not follow from the last.
  void start_afresh();

  static wire::Stage& stage_of(Shown& world);
  void send_names(Peer& peer, const std::string& instance, Subscription& subscription,
                  const Shown* world);
  void send_layers(Peer& peer, Subscription& subscription, Shown& world);
  void send_stats(Peer& peer, const Wishes& wishes, const sim::View& view);
  void send_snapshot(Peer& peer, Subscription& subscription, Shown& world, std::uint64_t ticks);

  Peers& peers_;
  Exchange& exchange_;
  Metrics& metrics_;
  std::uint32_t tick_rate_;
  LatestState latest_;
  std::map<std::string, Shown> worlds_;
  std::uint64_t versions_ = 0;
  /// Kept between snapshots, so that they are not allocated again.
  v1::ServerMessage snapshot_;
  std::string bytes_;
};

}  // namespace throng::net
