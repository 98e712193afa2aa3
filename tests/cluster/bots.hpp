/// A game whose players circle through all zones, hurt oxen and put up posts, and which keeps an
/// account of all that the cluster has acknowledged.
#pragma once

#include <map>
#include <random>

#include "cluster/rig.hpp"

namespace throng::test {

class Bots {
 public:
  Bots(const Rig& rig, int oxen, int players);

  /// Polls, and sends what is due.
  void play();
  /// Halts the world, and requires that its entities are just those of the account, each in one
  /// zone and with the health that the acknowledged blows leave it.
  void audit();

  std::size_t acknowledged = 0;
  std::size_t arrivals = 0;
  std::size_t departures = 0;

 private:
  using Health = std::multimap<std::uint64_t, float>;

  void send(v1::Command command, const std::function<void(std::uint64_t)>& then = {});
  void set_halt(bool halts);
  Health census();

  const Rig& rig_;
  int oxen_;
  int players_;
  client::Cluster cluster_;
  std::mt19937 random_;
  std::chrono::steady_clock::time_point next_turn_;
  int turn_ = 0;
  std::size_t open_ = 0;
  bool is_halted_ = false;
  /// By id. Players and posts have 0, as their health is not looked at.
  std::map<std::uint64_t, float> account_;
};

}  // namespace throng::test
