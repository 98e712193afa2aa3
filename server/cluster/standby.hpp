/// A worker with no zone: it follows some, and claims the first that is free.
#pragma once

#include <map>
#include <memory>

#include "cluster/leases.hpp"
#include "cluster/replica.hpp"

namespace throng::cluster {

struct StandbyOptions {
  /// The zones that it may take.
  std::vector<std::string> zones;
  /// How many of those it follows.
  std::size_t follows = 0;
  ReplicaOptions replica;
};

class Standby {
 public:
  Standby(const Site& site, Leases& leases, StandbyOptions options)
      : site_(site), leases_(leases), options_(std::move(options)) {}

  /// Follows for a moment. Null unless it then holds a lease; the replica may still be behind.
  std::unique_ptr<Replica> watch();

  /// It leaves this zone to others for a while.
  void shun(const std::string& zone);

 private:
  void choose_zones(const Roll& roll);
  /// Returns whether all are at their ends.
  bool follow();
  bool should_claim(const Roll& roll, const std::string& zone);

  const Site& site_;
  Leases& leases_;
  StandbyOptions options_;
  std::map<std::string, std::unique_ptr<Replica>> replicas_;
  /// By zone: when it may next be claimed, or followed.
  std::map<std::string, Clock::time_point> claim_at_;
  std::map<std::string, Clock::time_point> follow_at_;
  std::map<std::string, Clock::time_point> free_since_;
};

}  // namespace throng::cluster
