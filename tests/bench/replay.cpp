// What recording costs a tick, how large the demo's log is, and how long a seek in it takes.

#include <chrono>
#include <filesystem>
#include <thread>

#include "bench/figure.hpp"
#include "bench/thinkers.hpp"

#include "replay/playback.hpp"
#include "replay/recorder.hpp"
#include "support/folders.hpp"

namespace throng::bench {
namespace {

constexpr int interval_ticks = static_cast<int>(replay::keyframe_interval_s) * ticks_per_s;

/// Of all threads, so that the one that writes keyframes counts.
double process_time_us() {
  timespec now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

template <typename Work>
double elapsed_s(const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

struct Costs {
  double plain_us = 0;
  /// Of that.
  double hash_us = 0;
  double recorded_us = 0;
};

/// The twins take turns for one keyframe interval, which ends when its keyframe is written.
void record_interval(Thinkers& plain, Thinkers& recorded, Costs& costs) {
  const test::ScratchFolder folder;
  sim::Simulation& simulation = recorded.simulation();
  replay::Recorder recorder(replay::File(folder.path("town.log"), replay::File::Access::replace),
                            replay::make_header(simulation, ticks_per_s, 1), simulation);
  for (int tick = 0; tick < interval_ticks; tick += ticks_per_turn) {
    double began_us = process_time_us();
    plain.take_turn(false);
    costs.plain_us += process_time_us() - began_us;
    costs.hash_us += plain.spent_us(sim::Phase::seal);

    began_us = process_time_us();
    for (int turn = 0; turn < ticks_per_turn; ++turn) {
      recorder.step(simulation, {recorded.move_players()}, replay::time_of_day());
    }
    while (!recorder.is_settled()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    costs.recorded_us += process_time_us() - began_us;
  }
}

/// Twins differ by a few percent for where their memory lies, so each is recorded in its turn.
/// Hashing cannot be turned off, so the time of that phase is taken from the peer.
void measure_recording(const Report& report) {
  const Walk walk = make_walk(make_town(large_town_m), thinker_count, sparse_m2);
  Thinkers one("machine", walk, 0);
  Thinkers other("machine", walk, 0);
  for (int tick = 0; tick < warm_up_ticks; tick += ticks_per_turn) {
    one.take_turn(false);
    other.take_turn(false);
  }
  Costs costs;
  record_interval(one, other, costs);
  record_interval(other, one, costs);
  const auto tell = [&](const char* name, double ours_us, const char* unit) {
    const double bare_ms = (costs.plain_us - costs.hash_us) / (2 * interval_ticks) / 1000;
    const double ours_ms = ours_us / (2 * interval_ticks) / 1000;
    report({name, ours_ms, bare_ms, unit, ours_ms / bare_ms});
  };
  tell("replay.recording", costs.recorded_us,
       "ms a tick at 100,000 NPCs, with hashes, log and keyframes; the peer has none; ours / peer");
  tell("replay.hashes_alone", costs.plain_us, "ms a tick with hashes and no log; ours / peer");
}

void measure_demo(const Report& report) {
  constexpr int intervals = 3;
  constexpr int seeks = 9;
  const test::ScratchFolder folder;
  const std::string path = folder.path("demo.log");
  const sim::LoadedWorld demo = sim::load_demo({.cache_folder = sim::default_cache_folder()});
  sim::Simulation simulation(demo.content, {});
  replay::Recorder recorder(replay::File(path, replay::File::Access::replace),
                            replay::make_header(simulation, ticks_per_s, demo.summary.seed),
                            simulation);
  const auto opening_bytes = static_cast<double>(std::filesystem::file_size(path));
  const double interval_s = elapsed_s([&] {
                              for (int tick = 0; tick < intervals * interval_ticks; ++tick) {
                                recorder.step(simulation, {}, replay::time_of_day());
                              }
                              recorder.close(simulation);
                            }) /
                            intervals;
  const double hour_mb = (static_cast<double>(std::filesystem::file_size(path)) - opening_bytes) /
                         (intervals * replay::keyframe_interval_s) * 3600 / 1e6;
  report({"replay.demo.log", hour_mb, opening_bytes / 1e6,
          "MB an hour, with no game's inputs; the peer is the MB that a file begins with", NAN});

  const auto tell = [&](const char* name, double seconds, const char* unit) {
    report({name, seconds, interval_s, unit, seconds / interval_s});
  };
  const auto cold_seek_s = [&](std::uint64_t tick) {
    return elapsed_s([&] {
      const replay::Archive archive(path);
      replay::Playback(archive).seek(Tick{tick});
    });
  };
  std::vector<double> times_s;
  times_s.reserve(seeks);
  for (int seek = 0; seek < seeks; ++seek) {
    times_s.push_back(cold_seek_s((2 * seek + 1) * intervals * interval_ticks / (2 * seeks) + 1));
  }
  tell("replay.demo.seek.keyframe", cold_seek_s(interval_ticks),
       "s to open the log and reach a keyframe; the peer is the time to record one interval");
  tell("replay.demo.seek.median", median(times_s), "s to open it and reach a tick");
  tell("replay.demo.seek.worst", cold_seek_s(2 * interval_ticks - 1),
       "s, for the last tick before a keyframe");

  const replay::Archive archive(path);
  replay::Playback playback(archive, {.memory_bytes = replay::usual_playback_bytes});
  playback.seek(Tick{2 * interval_ticks - 1});
  times_s.clear();
  for (int step = 0; step < 40; ++step) {
    times_s.push_back(elapsed_s([&] { playback.seek(Tick{raw(playback.tick()) - 1}); }));
  }
  tell("replay.demo.step_back", median(times_s), "s for each of 40 steps back from there");
}

}  // namespace

void run_replay(const Report& report) {
  measure_recording(report);
  measure_demo(report);
}

}  // namespace throng::bench
