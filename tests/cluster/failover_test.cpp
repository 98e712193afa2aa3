// With $THRONG_CLUSTER_FULL set, it has 20,000 NPCs, and each takeover is held to two leases.

#include <fmt/core.h>

#include <csignal>

#include "cluster/bots.hpp"
#include "cluster/zone_log.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

/// Does the harm, and returns the seconds until the zone's log has a tick of another worker.
double time_takeover(const Rig& rig, const std::string& zone, const std::function<void()>& harm) {
  cluster::Nats nats({.urls = rig.nats.urls()});
  const cluster::Site site(nats, "throng", 3);
  cluster::ZoneLog log(site, zone);
  const auto wait = [&](const cluster::Unreachable&) { rig.meanwhile(); };
  log.seek_past(cluster::persist([&] { return log.extent().last; }, wait));
  const cluster::Clock::time_point began = cluster::Clock::now();
  harm();
  bool has_heir = false;
  rig.wait_until("a takeover of " + zone, [&] {
    while (const auto entry = cluster::persist([&] { return log.next(); }, wait)) {
      has_heir |= std::holds_alternative<replay::Header>(entry->body);
      if (has_heir && std::holds_alternative<cluster::TickEntry>(entry->body)) {
        return true;
      }
    }
    return false;
  });
  return std::chrono::duration<double>(cluster::Clock::now() - began).count();
}

}  // namespace

TEST_CASE("nothing is lost or doubled as workers die, freeze and drain, and a NATS node dies") {
  const bool is_full = std::getenv("THRONG_CLUSTER_FULL") != nullptr;
  const Pasture pasture{is_full ? 20000 : 200, is_full ? 600 : 100, "[2, 2]"};
  const std::vector<std::string> zones{"0-0", "0-1", "1-0", "1-1"};
  const Arguments flags{"--keyframe-every", "200", "--follow", "4"};
  Rig rig(pasture, 3);
  rig.lease_s = "3";
  for (std::size_t worker = 0; worker <= zones.size(); ++worker) {
    rig.add_worker(flags);
  }
  Bots bots(rig, pasture.oxen, is_full ? 50 : 4);
  rig.meanwhile = [&] { bots.play(); };

  const auto play = [&] {
    const std::size_t arrivals = bots.arrivals + (is_full ? 500 : 10);
    const std::size_t acknowledged = bots.acknowledged + (is_full ? 5000 : 100);
    rig.wait_until("traffic",
                   [&] { return bots.arrivals > arrivals && bots.acknowledged > acknowledged; });
  };
  const auto audit = [&](const std::string& after) {
    CAPTURE(after);
    play();
    bots.audit();
    fmt::print("{}: {} hand-overs and {} commands so far, all accounted for\n", after,
               bots.arrivals, bots.acknowledged);
  };
  const auto replace_leader = [&](const std::string& zone, int signal) -> Program& {
    Program& leader = rig.leader_of(zone);
    rig.wait_until("the standby to follow", [&] {
      const Json status = rig.status();
      return status.size("standbys") == 1 && status.size("standbys/0/follows") == zones.size();
    });
    play();
    const double seconds = time_takeover(rig, zone, [&] { leader.signal(signal); });
    fmt::print("{} ticked again after {:.2f} s, with a lease of {} s\n", zone, seconds,
               rig.lease_s);
    if (is_full) {
      CHECK(seconds < (signal == SIGTERM ? 1 : 2) * std::stod(rig.lease_s));
    }
    return leader;
  };

  replace_leader("0-0", SIGKILL);
  audit("a worker killed");
  rig.add_worker(flags);

  Program& sleeper = replace_leader("0-1", SIGSTOP);
  sleeper.signal(SIGCONT);
  audit("a worker frozen and woken");
  CHECK_THAT(sleeper.log(), contains("lost the zone '0-1'"));

  play();
  rig.nats.kill(rig.nats.leader_of("throng_log_1-0"));
  audit("a NATS node killed");

  const Outcome drained = replace_leader("1-1", SIGTERM).finish();
  CHECK(drained.code == 0);
  CHECK_THAT(drained.err, contains("drained the zone '1-1'"));
  audit("a worker drained");

  // Each log is whole, so this checks the ticks round all four faults.
  for (const std::string& zone : zones) {
    CHECK_THAT(rig.leader_of(zone).log(), !contains("[error]"));
  }
  for (const std::string& zone : zones) {
    const Json verdict = run_for_json({"replay", "verify", rig.nats.urls(), "--zone", zone});
    CHECK(verdict.count("first_tick") == 0);
    CHECK(verdict.count("last_tick") > 200);
    fmt::print("{}: its log verifies up to tick {}\n", zone, verdict.count("last_tick"));
  }
}

}  // namespace throng::test
