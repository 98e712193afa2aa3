#include "support/rejoin.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace throng::test {

RejoiningSimulation::RejoiningSimulation(std::shared_ptr<const sim::Content> content)
    : content_(std::move(content)), original_(content_, {.threads = 1}) {}

void RejoiningSimulation::rejoin(const sim::Keyframe& keyframe) {
  twin_.emplace(content_, sim::SimulationOptions{.threads = 3}, keyframe);
  next_join_ = raw(keyframe.tick) * 3 + 2;
}

const sim::TickReport& RejoiningSimulation::step(std::span<const sim::Command> commands) {
  if (raw(original_.report().tick) == next_join_) {
    rejoin(original_.capture());
  }
  const sim::TickReport& report = original_.step(commands);
  const sim::TickReport& twin = twin_->step(commands);
  if (report.hash != twin.hash) {
    const auto difference =
        first_difference(original_.capture().worlds[0].tables, twin_->capture().worlds[0].tables);
    throw std::runtime_error(
        fmt::format("the rejoined twin parted at tick {}: {}", raw(report.tick),
                    difference ? describe(*difference) : "a write was not hashed"));
  }
  if (report.results != twin.results || report.worlds[0].events != twin.worlds[0].events) {
    throw std::runtime_error(
        fmt::format("the rejoined twin reported otherwise at tick {}", raw(report.tick)));
  }
  return report;
}

}  // namespace throng::test
