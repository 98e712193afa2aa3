#include "replay/drafter.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "sim/content.hpp"

namespace throng::replay {
namespace {

constexpr std::size_t worlds_looked_at = 16;
/// Fresh memory can take three seconds a gigabyte, in a virtual machine.
constexpr std::uint64_t room_lead_s = 4;

}  // namespace

HashedKeyframe DraftKeyframe::complete() && {
  for (std::size_t place = 0; place < copies.size(); ++place) {
    keyframe.state.worlds[place].tables = std::exchange(copies[place], nullptr)->develop();
  }
  return std::move(keyframe);
}

void Drafter::tend(const sim::Simulation& simulation, std::uint64_t keyframe_every) {
  copy_an_idle_world(simulation);
  const std::uint64_t lead = std::min(room_lead_s * simulation.tick_rate(), keyframe_every / 2);
  if (lead > 0 && (raw(simulation.report().tick) + lead) % keyframe_every == 0 && !room_.valid()) {
    order_room(simulation);
  }
}

void Drafter::order_room(const sim::Simulation& simulation) {
  if (const std::size_t size = simulation.size_of_copy(""); size >= HugeBlock::least_huge_bytes) {
    room_ = std::async(std::launch::async, [size] {
      HugeBlock room(size + size / 16);
      std::memset(room.data(), 0, room.size());
      return room;
    });
  }
}

void Drafter::copy_an_idle_world(const sim::Simulation& simulation) {
  const std::vector<sim::WorldReport>& worlds = simulation.report().worlds;
  for (std::size_t looks = std::min(worlds_looked_at, worlds.size()); looks > 0; --looks) {
    const sim::WorldReport& world = worlds[++cursor_ % worlds.size()];
    if (!world.has_stepped && !find(world)) {
      images_[world.instance] = {world.hash, simulation.copy(world.instance)};
      return;
    }
  }
}

DraftKeyframe Drafter::capture(const sim::Simulation& simulation, const Ledger& ledger) {
  const sim::TickReport& report = simulation.report();
  std::erase_if(images_, [&](const auto& entry) { return report.find(entry.first) == nullptr; });
  DraftKeyframe draft{{{report.tick, {}, simulation.capture_host()},
                       report.hash,
                       ledger,
                       simulation.content()->source_key}};
  for (const sim::WorldReport& world : report.worlds) {
    std::shared_ptr<const StateCopy>& copy = draft.copies.emplace_back(find(world));
    if (!copy) {
      copy = world.instance.empty() && room_.valid() ? simulation.copy("", room_.get())
                                                     : simulation.copy(world.instance);
    }
    draft.keyframe.state.worlds.push_back({world.instance});
  }
  return draft;
}

std::shared_ptr<const StateCopy> Drafter::find(const sim::WorldReport& world) const {
  const auto found = images_.find(world.instance);
  return found != images_.end() && found->second.hash == world.hash ? found->second.tables
                                                                    : nullptr;
}

}  // namespace throng::replay
