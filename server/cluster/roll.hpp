/// The leases of a cluster as one observer has seen them. No two clocks are compared: a lease has
/// lapsed once the observer has itself seen it stand unchanged for its period.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cluster/site.hpp"

namespace throng::cluster {

std::string zone_key(const std::string& zone);
std::string standby_key(std::uint64_t holder);

/// Whether a zone has a lease, and its worker has started it.
bool is_running(const v1::Lease* lease);

class Roll {
 public:
  void note(const Message& message, Clock::time_point now);
  /// The observer has been cut off until now, and so perhaps have the holders. All get their whole
  /// period again, but for those that had lapsed already.
  void note_blindness(Clock::time_point now);
  /// For when it has seen all that was written up to now. Returns the keys of standbys that have
  /// gone, which it forgets.
  std::vector<std::string> judge(Clock::time_point now);

  /// Of those that are live.
  bool are_all_renewed_after(std::uint64_t revision) const;
  /// 0 if it has never been held.
  std::uint64_t revision_of(const std::string& zone) const;
  /// Null if it is free, or has lapsed.
  const v1::Lease* lease_of(const std::string& zone) const;
  /// In the order of their keys.
  std::vector<const v1::Lease*> standbys() const;

  v1::ZoneMap map(const v1::ClusterCharter& charter) const;

 private:
  struct Sighting {
    v1::Lease lease;
    std::uint64_t revision = 0;
    Clock::time_point since;
    bool is_live = false;
  };

  std::map<std::string, Sighting> by_key_;
};

}  // namespace throng::cluster
