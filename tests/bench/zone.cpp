// What one zone of a million NPCs costs in a cluster, beside the same world on a lone server. All
// run at once and in real time, with the same players.

#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <throng/client.hpp>

#include "bench/figure.hpp"
#include "bench/wildlife.hpp"
#include "cluster/nats_nodes.hpp"

namespace throng::bench {
namespace {

constexpr int zone_ticks_per_s = 20;
constexpr int zone_ticks_per_move = 4;
constexpr int zone_warm_up_s = 30;
/// Two keyframe intervals, so that each costs its due.
constexpr int zone_measured_s = 120;
constexpr const char* zone_lease_s = "3";

using WallClock = std::chrono::steady_clock;

double cpu_ms_of(const test::Program& program) {
  clockid_t clock{};
  timespec used{};
  clock_getcpuclockid(program.id(), &clock);
  clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) * 1e3 + static_cast<double>(used.tv_nsec) / 1e6;
}

double peak_mb_of(const test::Program& program) {
  std::ifstream status(fmt::format("/proc/{}/status", program.id()));
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  double kib = 0;
  status >> kib;
  return kib * 1024 / 1e6;
}

double mb_in(const std::string& folder) {
  double bytes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    bytes += entry.is_regular_file() ? static_cast<double>(entry.file_size()) : 0;
  }
  return bytes / 1e6;
}

/// The game of all the players.
class Parties {
 public:
  explicit Parties(const std::string& address) : client_({.address = address, .name = "game"}) {}

  void move(int beat) {
    std::vector<v1::Command> batch;
    for (int actor = 0; actor < parties * party_size; ++actor) {
      v1::SetActor& set = *batch.emplace_back().mutable_set_actor();
      const Vec3 place = actor_place(actor, beat * zone_ticks_per_move);
      set.set_key(fmt::format("p{}", actor));
      set.mutable_position()->set_x(place.x);
      set.mutable_position()->set_z(place.z);
    }
    client_.send(std::move(batch), [this](const auto& answer) { tick = answer.tick(); });
  }

  void poll_for(std::chrono::milliseconds time) { client_.poll_for(time); }

  void settle() {
    if (!client_.settle(std::chrono::minutes(5))) {
      throw std::runtime_error("the players' moves were not acknowledged");
    }
  }

  /// Seconds from the kill until a batch is acknowledged.
  double time_takeover(test::Program& leader) {
    settle();
    const WallClock::time_point began = WallClock::now();
    leader.stop(SIGKILL);
    move(0);
    settle();
    return std::chrono::duration<double>(WallClock::now() - began).count();
  }

  /// Of the last acknowledgement.
  std::uint64_t tick = 0;

 private:
  client::Client client_;
};

std::string write_wild_world(const test::ScratchFolder& folder) {
  folder.write(
      "level.obj",
      fmt::format("v -{0} 0 -{0}\nv -{0} 0 {0}\nv {0} 0 {0}\nv {0} 0 -{0}\nf 1 2 3\nf 1 3 4\n",
                  world_size_m / 2));
  return folder.write("world.yaml", std::string(wildlife) + spawns_of(world_npcs, ""));
}

}  // namespace

void run_zone(const Report& report) {
  const test::ScratchFolder folder;
  const test::NatsNodes nats;
  const test::Arguments serve{"serve",      write_wild_world(folder), "--threads", "1", "--listen",
                              "127.0.0.1:0"};
  const auto with = [&](test::Arguments flags) {
    flags.insert(flags.begin(), serve.begin(), serve.end());
    return flags;
  };
  const test::Arguments worker =
      with({"--cluster", nats.urls(), "--nats-replicas", "1", "--lease", zone_lease_s});
  test::Program lone(with({"--data", folder.path("data")}));
  Parties at_lone(lone.address());
  test::Program leader(worker);
  leader.wait_for("leading the zone");
  test::Program standby(worker);
  standby.wait_for("standing by");
  Parties at_zone(leader.address());

  int beat = 0;
  const auto play = [&](int seconds) {
    const std::chrono::milliseconds half_beat(500 * zone_ticks_per_move / zone_ticks_per_s);
    for (const auto end = WallClock::now() + std::chrono::seconds(seconds); WallClock::now() < end;
         ++beat) {
      for (Parties* game : {&at_lone, &at_zone}) {
        game->move(beat);
        game->poll_for(half_beat);
      }
    }
  };
  struct Reading {
    double lone_ms, leader_ms, standby_ms, lone_mb, zone_mb, lone_ticks, zone_ticks;
  };
  const auto read = [&] {
    const test::Json status = test::run_for_json({"cluster", "status", nats.urls()});
    at_lone.move(beat);
    at_zone.move(beat);
    at_lone.settle();
    at_zone.settle();
    return Reading{cpu_ms_of(lone),
                   cpu_ms_of(leader),
                   cpu_ms_of(standby),
                   mb_in(folder.path("data")),
                   status.number("zones/0/bytes") / 1e6,
                   static_cast<double>(at_lone.tick),
                   static_cast<double>(at_zone.tick)};
  };
  play(zone_warm_up_s);
  const Reading first = read();
  play(zone_measured_s);
  const Reading last = read();

  const auto compare = [&](std::string name, double ours, double peer, const std::string& unit) {
    report({std::move(name), ours, peer, unit + "; the ratio is of these", ours / peer});
  };
  const auto at_a_tick = [&](double Reading::*cost, double Reading::*ticks) {
    return (last.*cost - first.*cost) / (last.*ticks - first.*ticks);
  };
  const double lone_ms = at_a_tick(&Reading::lone_ms, &Reading::lone_ticks);
  constexpr double ticks_per_hour = 3600 * zone_ticks_per_s;
  compare("zone.leader", at_a_tick(&Reading::leader_ms, &Reading::zone_ticks), lone_ms,
          "ms of CPU a tick, of all threads; the peer is the lone server");
  compare("zone.standby", at_a_tick(&Reading::standby_ms, &Reading::zone_ticks), lone_ms,
          "the same");
  compare("zone.leader_memory", peak_mb_of(leader), peak_mb_of(lone), "MB resident at the peak");
  compare("zone.standby_memory", peak_mb_of(standby), peak_mb_of(lone), "the same");
  compare("zone.log", at_a_tick(&Reading::zone_mb, &Reading::zone_ticks) * ticks_per_hour,
          at_a_tick(&Reading::lone_mb, &Reading::lone_ticks) * ticks_per_hour,
          "MB an hour, in one copy");

  lone.stop(SIGKILL);
  test::Arguments unready = worker;
  unready.insert(unready.end(), {"--follow", "0"});
  const double followed_s = at_zone.time_takeover(leader);
  test::Program heir(unready);
  heir.wait_for("standing by");
  Parties at_heir(heir.address());
  at_heir.move(beat);
  compare("zone.takeover", followed_s, at_heir.time_takeover(standby),
          fmt::format("s from a kill to an acknowledgement, with a lease of {} s; the peer is a "
                      "standby that does not follow the zone",
                      zone_lease_s));
}

}  // namespace throng::bench
