#include "replay/rejoin.hpp"

#include <fmt/core.h>

#include <thread>

#include "core/error.hpp"

namespace throng::replay {
namespace {

/// Those of an instance have its name before theirs.
StateImage all_tables(const sim::Simulation& simulation) {
  sim::Keyframe keyframe = simulation.capture();
  for (sim::WorldImage& world : keyframe.worlds) {
    for (TableImage& table : world.tables) {
      table.name.insert(0, world.instance.empty() ? "" : world.instance + "/");
      keyframe.tables.push_back(std::move(table));
    }
  }
  return keyframe.tables;
}

std::vector<std::pair<std::string, std::vector<Event>>> all_events(const sim::TickReport& report) {
  std::vector<std::pair<std::string, std::vector<Event>>> events;
  report.for_eventful(
      [&](const sim::WorldReport& world) { events.emplace_back(world.instance, world.events); });
  return events;
}

unsigned other_thread_count(unsigned threads) {
  return (threads > 0 ? threads : std::thread::hardware_concurrency()) > 1 ? 1 : 3;
}

}  // namespace

RejoiningSimulation::RejoiningSimulation(std::shared_ptr<const sim::Content> content,
                                         const sim::SimulationOptions& options)
    : original_(std::move(content), options), twin_threads_(other_thread_count(options.threads)) {}

RejoiningSimulation::RejoiningSimulation(sim::Simulation original, unsigned threads)
    : original_(std::move(original)),
      twin_threads_(other_thread_count(threads)),
      next_join_(raw(original_.report().tick)) {}

void RejoiningSimulation::rejoin(const sim::Keyframe& keyframe) {
  try {
    twin_.emplace(original_.content(),
                  sim::SimulationOptions{.threads = twin_threads_, .takes_shortcuts = false},
                  keyframe);
  } catch (const InputError& error) {
    throw RejoinError(
        fmt::format("no twin could rejoin at tick {}: {}", raw(keyframe.tick), error.what()));
  }
  next_join_ = raw(keyframe.tick) * 3 + 2;
}

const sim::TickReport& RejoiningSimulation::step(std::span<const sim::Command> commands) {
  if (raw(original_.report().tick) == next_join_) {
    rejoin(original_.capture());
  }
  const sim::TickReport& report = original_.step(commands);
  const sim::TickReport& twin = twin_->step(commands);
  if (report.hash != twin.hash) {
    const auto difference = first_difference(all_tables(original_), all_tables(*twin_));
    throw RejoinError(fmt::format("the rejoined twin parted at tick {}: {}", raw(report.tick),
                                  difference ? describe(*difference) : "a write was not hashed"));
  }
  if (report.results != twin.results || all_events(report) != all_events(twin) ||
      report.letters != twin.letters) {
    throw RejoinError(
        fmt::format("the rejoined twin reported otherwise at tick {}", raw(report.tick)));
  }
  return report;
}

}  // namespace throng::replay
