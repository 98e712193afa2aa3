#include "replay/idle_images.hpp"
#include "sim/content.hpp"

#include <algorithm>

namespace throng::replay {
namespace {

constexpr std::size_t worlds_looked_at = 16;

}  // namespace

HashedKeyframe DraftKeyframe::complete() && {
  for (std::size_t place = 0; place < borrowed.size(); ++place) {
    if (borrowed[place]) {
      keyframe.state.worlds[place].tables = *borrowed[place];
    }
  }
  return std::move(keyframe);
}

void IdleImages::tend(const sim::Simulation& simulation) {
  const std::vector<sim::WorldReport>& worlds = simulation.report().worlds;
  for (std::size_t looks = std::min(worlds_looked_at, worlds.size()); looks > 0; --looks) {
    const sim::WorldReport& world = worlds[++cursor_ % worlds.size()];
    if (!world.has_stepped && !find(world)) {
      images_[world.instance] = {
          world.hash, std::make_shared<const StateImage>(simulation.capture(world.instance))};
      return;
    }
  }
}

DraftKeyframe IdleImages::capture(const sim::Simulation& simulation, const Ledger& ledger) {
  const sim::TickReport& report = simulation.report();
  std::erase_if(images_, [&](const auto& entry) { return report.find(entry.first) == nullptr; });
  DraftKeyframe draft{{{report.tick, {}, simulation.capture_host()},
                       report.hash,
                       ledger,
                       simulation.content()->source_key}};
  for (const sim::WorldReport& world : report.worlds) {
    const bool has_image = draft.borrowed.emplace_back(find(world)) != nullptr;
    draft.keyframe.state.worlds.push_back(
        {world.instance, has_image ? StateImage() : simulation.capture(world.instance)});
  }
  return draft;
}

std::shared_ptr<const StateImage> IdleImages::find(const sim::WorldReport& world) const {
  const auto found = images_.find(world.instance);
  return found != images_.end() && found->second.hash == world.hash ? found->second.tables
                                                                    : nullptr;
}

}  // namespace throng::replay
