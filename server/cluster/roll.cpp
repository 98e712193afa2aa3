#include "cluster/roll.hpp"

#include <set>

#include "core/hash.hpp"

namespace throng::cluster {
namespace {

constexpr std::string_view zone_prefix = "zone.";
constexpr std::string_view standby_prefix = "standby.";

}  // namespace

std::string zone_key(const std::string& zone) {
  return std::string(zone_prefix) + zone;
}

std::string standby_key(std::uint64_t holder) {
  return std::string(standby_prefix) + to_hex(holder);
}

bool is_running(const v1::Lease* lease) {
  return lease != nullptr && lease->content_key() != 0;
}

void Roll::note(const Message& message, Clock::time_point now) {
  if (!message.subject.starts_with(zone_prefix) && !message.subject.starts_with(standby_prefix)) {
    return;
  }
  if (Sighting& seen = by_key_[message.subject]; message.sequence > seen.revision) {
    seen.is_live = seen.lease.ParseFromString(message.bytes) && seen.lease.holder() != 0;
    seen.revision = message.sequence;
    seen.since = now;
  }
}

void Roll::note_blindness(Clock::time_point now) {
  for (auto& [key, seen] : by_key_) {
    seen.since = now;
  }
}

std::vector<std::string> Roll::judge(Clock::time_point now) {
  std::vector<std::string> gone;
  for (auto& [key, seen] : by_key_) {
    seen.is_live &= now - seen.since <= std::chrono::milliseconds(seen.lease.period_ms());
    if (!seen.is_live && key.starts_with(standby_prefix)) {
      gone.push_back(key);
    }
  }
  for (const std::string& key : gone) {
    by_key_.erase(key);
  }
  return gone;
}

bool Roll::are_all_renewed_after(std::uint64_t revision) const {
  return std::all_of(by_key_.begin(), by_key_.end(), [&](const auto& entry) {
    return !entry.second.is_live || entry.second.revision > revision;
  });
}

std::uint64_t Roll::revision_of(const std::string& zone) const {
  const auto found = by_key_.find(zone_key(zone));
  return found == by_key_.end() ? 0 : found->second.revision;
}

const v1::Lease* Roll::lease_of(const std::string& zone) const {
  const auto found = by_key_.find(zone_key(zone));
  return found != by_key_.end() && found->second.is_live ? &found->second.lease : nullptr;
}

std::vector<const v1::Lease*> Roll::standbys() const {
  std::set<std::uint64_t> leaders;
  for (const auto& [key, seen] : by_key_) {
    if (seen.is_live && key.starts_with(zone_prefix)) {
      leaders.insert(seen.lease.holder());
    }
  }
  std::vector<const v1::Lease*> all;
  for (const auto& [key, seen] : by_key_) {
    if (seen.is_live && !leaders.contains(seen.lease.holder())) {
      all.push_back(&seen.lease);
    }
  }
  return all;
}

v1::ZoneMap Roll::map(const v1::ClusterCharter& charter) const {
  v1::ZoneMap map;
  *map.mutable_zones() = charter.zones();
  for (v1::Zone& zone : *map.mutable_zones()) {
    if (const v1::Lease* lease = lease_of(zone.name())) {
      *map.add_workers() = *zone.mutable_worker() = lease->worker();
    }
  }
  for (const v1::Lease* lease : standbys()) {
    *map.add_workers() = lease->worker();
  }
  return map;
}

}  // namespace throng::cluster
