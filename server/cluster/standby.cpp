#include "cluster/standby.hpp"

namespace throng::cluster {
namespace {

/// For each zone in a round, so that a long way to catch up does not hide a lapse.
constexpr std::chrono::milliseconds following_turn{50};
constexpr std::chrono::milliseconds idle_pause{25};
/// Before it looks again at a zone that it could not follow.
constexpr std::chrono::milliseconds fault_pause{500};
constexpr int shunned_periods = 3;

}  // namespace

void Standby::choose_zones(const Roll& roll) {
  // Each standby takes the next few, so that together they follow as many as they can.
  std::size_t rank = 0;
  for (const v1::Lease* standby : roll.standbys()) {
    rank += standby->holder() < leases_.holder() ? 1 : 0;
  }
  const std::vector<std::string>& zones = options_.zones;
  std::map<std::string, std::unique_ptr<Replica>> chosen;
  for (std::size_t place = 0; place < std::min(options_.follows, zones.size()); ++place) {
    const std::string& zone = zones[(rank * options_.follows + place) % zones.size()];
    chosen[zone] = replicas_[zone] ? std::move(replicas_[zone])
                                   : std::make_unique<Replica>(site_, zone, options_.replica);
  }
  replicas_ = std::move(chosen);
}

bool Standby::follow() {
  bool is_idle = true;
  std::map<std::string, Tick> checked;
  for (const auto& [zone, replica] : replicas_) {
    try {
      if (Clock::now() >= follow_at_[zone]) {
        is_idle &= replica->catch_up(Clock::now() + following_turn);
        follow_at_[zone] =
            Clock::now() + (replica->legacy() != nullptr ? Clock::duration() : fault_pause);
      }
    } catch (const Unreachable&) {
      follow_at_[zone] = Clock::now() + fault_pause;
      break;
    }
    if (const Legacy* legacy = replica->legacy()) {
      checked[zone] = legacy->state.simulation.report().tick;
    }
  }
  leases_.report_following(checked);
  return is_idle;
}

bool Standby::should_claim(const Roll& roll, const std::string& zone) {
  const v1::Lease* lease = roll.lease_of(zone);
  // One of its own is of a claim that got no answer.
  if (lease != nullptr && lease->holder() != leases_.holder()) {
    free_since_.erase(zone);
    return false;
  }
  const Clock::time_point now = Clock::now();
  const Clock::time_point since = free_since_.try_emplace(zone, now).first->second;
  const bool is_warm = replicas_.contains(zone) && replicas_[zone]->legacy() != nullptr;
  const std::vector<const v1::Lease*> others = roll.standbys();
  const bool has_warmer =
      !is_warm && std::any_of(others.begin(), others.end(), [&](const auto* other) {
        return other->holder() != leases_.holder() && other->follows().count(zone) > 0;
      });
  return now >= claim_at_[zone] && (!has_warmer || now - since > leases_.period() / 5);
}

std::unique_ptr<Replica> Standby::watch() {
  std::optional<Roll> roll;
  leases_.look([&](const Roll& seen) { roll = seen; });
  for (const std::string& zone : options_.zones) {
    if (roll && should_claim(*roll, zone) && leases_.claim(zone, roll->revision_of(zone))) {
      std::unique_ptr<Replica> replica = std::move(replicas_[zone]);
      replicas_.clear();
      free_since_.clear();
      return replica ? std::move(replica)
                     : std::make_unique<Replica>(site_, zone, options_.replica);
    }
  }
  if (roll) {
    choose_zones(*roll);
  }
  if (follow()) {
    std::this_thread::sleep_for(idle_pause);
  }
  return nullptr;
}

void Standby::shun(const std::string& zone) {
  claim_at_[zone] = Clock::now() + shunned_periods * leases_.period();
}

}  // namespace throng::cluster
