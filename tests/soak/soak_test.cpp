// Random worlds under random commands. $THRONG_SOAK_SEEDS is how many, and $THRONG_SOAK_FIRST the
// first. One that fails leaves its log and its world in test-logs/.

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <set>

#include "content/files.hpp"
#include "replay/archive.hpp"
#include "replay/recorder.hpp"
#include "replay/rejoin.hpp"
#include "replay/verify.hpp"
#include "sim/content.hpp"
#include "soak/commands.hpp"
#include "soak/invariants.hpp"
#include "soak/worlds.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"

namespace throng::soak {
namespace {

constexpr std::uint64_t trial_ticks = 300;
constexpr std::uint64_t usual_seeds = 8;

std::uint64_t setting(const char* name, std::uint64_t fallback) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : fallback;
}

/// What the trials have come to, which shows that they are not idle.
struct Tally {
  std::set<std::size_t> applied_commands;
  std::set<EventKind> events;

  void add(std::span<const sim::Command> commands, const sim::TickReport& report) {
    for (std::size_t place = 0; place < commands.size(); ++place) {
      if (report.results[place].refusal.empty()) {
        applied_commands.insert(commands[place].action.index());
      }
    }
    for (const Event& event : report.worlds[0].events) {
      events.insert(event.kind);
    }
  }
};

/// One simulation is logged, on one thread. A second has two, and is rejoined by a twin that takes
/// no shortcuts. A third, on three, replays the log.
void run_trial(std::uint64_t seed, const std::string& stem, Tally& tally) {
  Dice dice(seed, 1);
  const sim::Package ground = random_ground(dice);
  sim::Package package = ground;
  package.files.at(package.main) = random_world(dice, ground);
  content::write_file(stem + ".yaml", package.files.at(package.main));
  const sim::LoadedWorld world = sim::load_package(package);
  sim::Simulation logged(world.content, {.threads = 1});
  replay::RejoiningSimulation rejoined(world.content, {.threads = 2});
  replay::Recorder recorder(replay::File(stem + ".log", replay::File::Access::replace),
                            replay::make_header(logged, logged.tick_rate(), world.summary.seed),
                            logged, trial_ticks / 3);
  Invariants invariants;
  for (std::uint64_t tick = 1; tick <= trial_ticks; ++tick) {
    replay::TickInputs inputs{random_commands(dice, logged.report().worlds[0])};
    if (dice.chance(0.005F)) {
      inputs.commands.push_back(
          {sim::Reload{.files = {{ground.main, random_world(dice, ground)}}}});
    }
    try {
      tally.add(inputs.commands, recorder.step(logged, inputs));
      invariants.check(logged);
      if (rejoined.step(inputs.commands).hash != logged.report().hash) {
        throw std::logic_error("two threads give another hash than one");
      }
    } catch (const std::exception& error) {
      throw std::logic_error(fmt::format("at tick {}: {}", tick, error.what()));
    }
  }
  recorder.close(logged);
  const replay::Archive archive(stem + ".log");
  if (const auto divergence = replay::verify(archive.stretches(), {3}).divergence) {
    throw std::logic_error("its log does not replay: " + replay::describe(*divergence));
  }
}

}  // namespace

TEST_CASE("random worlds keep their invariants, on any threads, rejoined and replayed") {
  const std::uint64_t first = setting("THRONG_SOAK_FIRST", 1);
  const std::uint64_t seeds = setting("THRONG_SOAK_SEEDS", usual_seeds);
  const std::string folder = test::source_path("test-logs");
  std::filesystem::create_directories(folder);
  Tally tally;
  for (std::uint64_t seed = first; seed < first + seeds; ++seed) {
    // They are written in place, so that a crash leaves them too.
    const std::string stem = fmt::format("{}/soak-{}", folder, seed);
    INFO("seed " << seed << " leaves " << stem
                 << ".log; try it alone with THRONG_SOAK_FIRST=" << seed << " THRONG_SOAK_SEEDS=1");
    try {
      run_trial(seed, stem, tally);
      std::filesystem::remove(stem + ".log");
      std::filesystem::remove(stem + ".yaml");
    } catch (const std::exception& error) {
      FAIL_CHECK(error.what());
    }
  }
  if (seeds >= usual_seeds) {
    // Never applied: an empty one, and the two that are only for a zone.
    CAPTURE(tally.applied_commands);
    CHECK(tally.applied_commands.size() == std::variant_size_v<decltype(sim::Command::action)> - 3);
    for (const EventKind kind : {EventKind::hit, EventKind::died, EventKind::evade_began,
                                 EventKind::cast, EventKind::spawned, EventKind::reloaded}) {
      CAPTURE(raw(kind));
      CHECK(tally.events.contains(kind));
    }
  }
}

}  // namespace throng::soak
