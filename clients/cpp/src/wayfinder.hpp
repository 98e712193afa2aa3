/// Which address a client tries next. Of a lone server there is only one.
#pragma once

#include <algorithm>

#include "throng/client.hpp"

namespace throng::client {

class Wayfinder {
 public:
  explicit Wayfinder(const Options& options)
      : zone_(options.zone), address_(options.address), seeds_(options.other_addresses) {
    seeds_.insert(seeds_.begin(), address_);
    known_ = seeds_;
  }

  const std::string& address() const { return address_; }
  const std::string& zone() const { return zone_; }
  bool has_choice() const { return known_.size() > 1; }

  /// From now on it keeps to that zone, as its batches and events are numbered there.
  void arrive(const v1::Welcome& welcome) {
    zone_ = welcome.zone().empty() ? zone_ : welcome.zone();
    learn(welcome.zones());
    lead_.clear();
    hops_ = 0;
  }

  void learn(const v1::ZoneMap& map) {
    if (map.zones().empty()) {
      return;
    }
    known_ = seeds_;
    for (const v1::Worker& worker : map.workers()) {
      if (std::find(known_.begin(), known_.end(), worker.address()) == known_.end()) {
        known_.push_back(worker.address());
      }
    }
    for (const v1::Zone& zone : map.zones()) {
      if (lead_.empty() && (zone_.empty() || zone.name() == zone_)) {
        lead_ = zone.worker().address();
      }
    }
  }

  /// After a failure. Returns whether it has just been told the way, and so need not wait.
  bool move_on() {
    if (const std::string lead = std::exchange(lead_, {}); !lead.empty() && lead != address_) {
      address_ = lead;
      return ++hops_ <= most_quick_hops;
    }
    // The one that has failed may be frozen, and would keep it waiting again.
    turn_ += known_[(turn_ + 1) % known_.size()] == address_ ? 2 : 1;
    address_ = known_[turn_ % known_.size()];
    return false;
  }

 private:
  /// Two workers may each name the other for a moment.
  static constexpr int most_quick_hops = 2;

  std::string zone_;
  std::string address_;
  std::vector<std::string> seeds_;
  std::vector<std::string> known_;
  std::size_t turn_ = 0;
  /// Where the last refusal said that the zone is.
  std::string lead_;
  int hops_ = 0;
};

}  // namespace throng::client
