/// A cluster of real processes, with a world of oxen that wander over its borders.
#pragma once

#include <functional>
#include <list>
#include <throng/cluster.hpp>

#include "cluster/nats_nodes.hpp"

namespace throng::test {

constexpr float ox_hp = 100000;

struct Pasture {
  /// Their ids are from 1. They stand still while the world's `halt` is true.
  int oxen = 40;
  /// Of the square map, in metres.
  int side = 80;
  std::string grid = "[2, 1]";
};

class Rig {
 public:
  explicit Rig(const Pasture& pasture = {}, std::size_t nodes = 1,
               const std::string& nats_settings = "");
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;
  /// Prints the workers' logs if a test is failing.
  ~Rig();

  Arguments serve(const Arguments& flags = {}) const;
  /// Returns once it has joined.
  Program& add_worker(const Arguments& flags = {}, const Launch& launch = {});
  /// On the port of one that has ended, so that clients know of it.
  Program& add_worker_in_place_of(Program& ended);
  /// Waits until the zone has one.
  Program& leader_of(const std::string& zone);
  /// Those of all the workers that there have been.
  client::Options options() const;
  /// Of `cluster status`.
  Json status() const;

  /// Throws after two minutes.
  void wait_until(const std::string& what, const std::function<bool()>& is_so) const;
  /// Called again and again during any wait.
  std::function<void()> meanwhile;

  ScratchFolder folder;
  std::string world;
  NatsNodes nats;
  std::string lease_s = "2";

 private:
  std::list<Program> workers_;
  std::vector<std::string> addresses_;
};

std::string http_page(const std::string& address, const std::string& path);
v1::Command one_damage_to(std::uint64_t id);
v1::Subscribe whole_view();

}  // namespace throng::test
