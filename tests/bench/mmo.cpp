// The whole tick of a busy zone: see `test::Realm`. The game's own work, making the commands, is
// not timed.

#include <fmt/core.h>

#include "bench/shard.hpp"

namespace throng::bench {
namespace {

constexpr int zone_npcs = 100000;
/// Long enough for the fights to settle.
constexpr int zone_warm_up_ticks = 600;

void report_census(const Shard& shard, const Report& report) {
  const auto tell = [&](const char* name, double test::Census::*share, double wanted_percent) {
    std::vector<double> percents;
    percents.reserve(shard.censuses.size());
    for (const test::Census& census : shard.censuses) {
      percents.push_back(100 * census.*share);
    }
    report({fmt::format("mmo.share.{}", name), median(percents), wanted_percent,
            fmt::format(
                "% of NPCs, and {:.1f} at the least; the peer is what the scene is meant to have",
                *std::min_element(percents.begin(), percents.end())),
            median(percents) / wanted_percent});
  };
  tell("awake", &test::Census::awake, 100);
  tell("machines", &test::Census::machines, 60);
  tell("trees", &test::Census::trees, 30);
  tell("planners", &test::Census::planners, 5);
  tell("in_squads", &test::Census::in_squads, 5);
  tell("moving", &test::Census::moving, 50);
  tell("fighting", &test::Census::fighting, 10);
}

std::string load_of(const Shard& shard) {
  return fmt::format("{:.0f}% moving, {:.1f}% fighting and {} paths waiting",
                     100 * shard.censuses.back().moving, 100 * shard.censuses.back().fighting,
                     shard.view().paths_waiting);
}

void report_phases(const Shard& shard, const Report& report) {
  const double whole_ns = 1000 * median(shard.costs_us);
  for (std::size_t part = 0; part < Shard::parts; ++part) {
    const double ns = 1000 * median(shard.parts_us[part]);
    report({fmt::format("mmo.phase.{}",
                        part < sim::phase_names.size() ? sim::phase_names[part] : "record"),
            ns, whole_ns, "ns per NPC-tick; the peer is the whole tick, and the ratio the share",
            ns / whole_ns});
  }
}

void report_tail(const Shard& shard, const Report& report) {
  std::vector<double> ticks_us = shard.ticks_us;
  std::sort(ticks_us.begin(), ticks_us.end());
  const double usual_ms = median(ticks_us) / 1000;
  const auto tell = [&](const char* name, double us) {
    report({name, us / 1000, usual_ms,
            "ms a tick, by the clock; the peer is the median, and the ratio ours to it",
            us / 1000 / usual_ms});
  };
  tell("mmo.p99", ticks_us[ticks_us.size() * 99 / 100]);
  tell("mmo.worst", ticks_us.back());
  tell("mmo.keyframe",
       shard.ticks_us[replay::keyframe_interval_s * ticks_per_s - zone_warm_up_ticks - 1]);
}

}  // namespace

void run_mmo(const Report& report) {
  const Town town = make_town(town_m);
  const Walk walk = make_walk(town, 10000, sparse_m2);
  const test::Realm realm(zone_npcs);
  Runner peer(make_peer(town, walk), walk);
  const double empty_bytes = resident_bytes();
  Shard alone(realm, 1);
  for (int tick = 0; tick < zone_warm_up_ticks; tick += ticks_per_turn) {
    alone.take_turn(false);
  }
  const double each_bytes = (resident_bytes() - empty_bytes) / zone_npcs;
  Shard paired(realm, 2);
  for (int tick = 0; tick < zone_warm_up_ticks; tick += ticks_per_turn) {
    peer.take_turn(false);
    paired.take_turn(false);
  }
  // One whole interval between keyframes is measured.
  for (std::uint64_t tick = 0; tick < replay::keyframe_interval_s * ticks_per_s;
       tick += ticks_per_turn) {
    peer.take_turn(true);
    alone.take_turn(true);
    paired.take_turn(true);
  }
  if (alone.report().hash != paired.report().hash) {
    throw std::logic_error("one thread and two came to different states");
  }
  report_census(alone, report);
  report_phases(alone, report);
  const double cost_us = median(alone.costs_us);
  report({"mmo.cost", cost_us, peer.cost_us(), "us per NPC-tick; the peer is its sparse crowd step",
          peer.cost_us() / cost_us});
  report({"mmo.two_threads", median(paired.clock_costs_us), median(alone.clock_costs_us),
          "us per NPC-tick, by the clock; the peer is one thread",
          median(alone.clock_costs_us) / median(paired.clock_costs_us)});
  report_tail(alone, report);
  report({"mmo.memory", each_bytes, 1024,
          "resident bytes per NPC, beside the map; the peer is 1 KiB", 1024 / each_bytes});
}

void run_scale(const Report& report) {
  const std::array realms{test::Realm(zone_npcs / 10), test::Realm(zone_npcs),
                          test::Realm(zone_npcs * 10)};
  std::array shards{Shard(realms[0], 1), Shard(realms[1], 1), Shard(realms[2], 1)};
  for (int tick = 0; tick < zone_warm_up_ticks + measured_ticks / 2; tick += ticks_per_turn) {
    for (Shard& shard : shards) {
      shard.take_turn(tick >= zone_warm_up_ticks);
    }
  }
  for (std::size_t size = 1; size < shards.size(); ++size) {
    const double ours_us = median(shards[size].costs_us);
    const double tenth_us = median(shards[size - 1].costs_us);
    report(
        {size == 1 ? "scale.100000" : "scale.1000000", ours_us, tenth_us,
         fmt::format("us per NPC-tick, with {}; the peer is a tenth of the size, with {}, and the "
                     "ratio the growth",
                     load_of(shards[size]), load_of(shards[size - 1])),
         ours_us / tenth_us});
  }
}

}  // namespace throng::bench
