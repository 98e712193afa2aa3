#include "zones/federation.hpp"

#include <stdexcept>

#include "sim/content.hpp"
#include "throng/v1/commands.pb.h"
#include "wire/commands.hpp"

namespace throng::test {
namespace {

sim::BorderLetter through_the_wire(const sim::BorderLetter& letter) {
  v1::Command message;
  wire::encode({letter}, message);
  return std::get<sim::BorderLetter>(wire::decode(message).action);
}

}  // namespace

sim::LoadedWorld two_zones(const std::string& text, const std::string& settings) {
  return load_text(
      "zones: {areas: {west: {max_x: 0}, east: {min_x: 0}}, " + settings + "}\n" + text,
      yard(200, 60));
}

Row Federation::Member::find(const std::string& key, bool as_mirror) const {
  for (Row row = 0; row < view().entities.rows(); ++row) {
    if (key_of(view().entities, view().keys, row) == key &&
        is_mirror(view().entities.kind[row]) == as_mirror) {
      return row;
    }
  }
  return no_row;
}

std::vector<Event> Federation::Member::events_of(EventKind kind) const {
  std::vector<Event> found;
  std::copy_if(events.begin(), events.end(), std::back_inserter(found),
               [&](const Event& event) { return event.kind == kind; });
  return found;
}

Federation::Federation(sim::LoadedWorld world) : world_(std::move(world)) {
  for (const sim::Zone& zone : world_.content->zoning.zones) {
    members.emplace(zone.name, replay::RejoiningSimulation(world_.content, {.zone = zone.name}));
  }
  for (const auto& [zone, member] : members) {
    announce(zone, true);
  }
}

void Federation::announce(const std::string& zone, bool is_up) {
  const std::uint64_t key = members.at(zone).simulation.original().content()->source_key;
  for (auto& [other, member] : members) {
    if (other != zone) {
      member.pending.push_back({sim::ZoneStatus{zone, is_up, key}});
    }
  }
}

void Federation::set_actor(const std::string& key, Vec3 position) {
  const sim::Zoning& zoning = world_.content->zoning;
  const std::string owner = zone_of(key);
  members.at(owner.empty() ? zoning[zoning.at(flat(position))].name : owner)
      .pending.push_back({sim::SetActor{.actor = {.key = key}, .position = position}});
}

void Federation::send(const std::string& key, sim::Command command) {
  members.at(zone_of(key)).pending.push_back(std::move(command));
}

void Federation::step(Member& member) {
  std::vector<sim::Command> commands;
  for (sim::BorderLetter& letter : std::exchange(member.mail, {})) {
    commands.push_back({std::move(letter)});
  }
  const auto letters = static_cast<std::ptrdiff_t>(commands.size());
  commands.insert(commands.end(), member.pending.begin(), member.pending.end());
  member.pending.clear();
  const sim::TickReport& report = member.simulation.step(commands);
  for (auto result = report.results.begin(); result != report.results.begin() + letters; ++result) {
    if (!result->refusal.empty()) {
      throw std::runtime_error("a letter was refused: " + result->refusal);
    }
  }
  member.results.assign(report.results.begin() + letters, report.results.end());
  member.events.insert(member.events.end(), report.worlds[0].events.begin(),
                       report.worlds[0].events.end());
}

void Federation::tick() {
  for (auto& [zone, member] : members) {
    if (!member.is_frozen) {
      step(member);
    }
  }
  for (const auto& [zone, member] : members) {
    for (const sim::BorderLetter& letter : member.simulation.original().report().letters) {
      if (!member.is_frozen) {
        members.at(letter.to).mail.push_back(through_the_wire(letter));
      }
    }
  }
}

void Federation::run(float seconds, const std::function<void()>& before_each_tick) {
  run_until(seconds, [&] {
    if (before_each_tick) {
      before_each_tick();
    }
    return false;
  });
}

bool Federation::run_until(float limit_s, const std::function<bool()>& is_met) {
  for (long left = std::lround(limit_s * static_cast<float>(world_.summary.tick_rate)); left > 0;
       --left) {
    if (is_met()) {
      return true;
    }
    tick();
  }
  return false;
}

std::string Federation::zone_of(const std::string& key) const {
  for (const auto& [zone, member] : members) {
    if (member.find(key) != no_row) {
      return zone;
    }
  }
  return "";
}

Vec3 Federation::position_of(const std::string& key) const {
  for (const bool as_mirror : {false, true}) {
    for (const auto& [zone, member] : members) {
      if (const Row row = member.find(key, as_mirror); row != no_row) {
        return member.view().entities.position[row];
      }
    }
  }
  throw std::runtime_error("no zone knows of " + key);
}

int Federation::count(EventKind kind) const {
  std::size_t total = 0;
  for (const auto& [zone, member] : members) {
    total += member.events_of(kind).size();
  }
  return static_cast<int>(total);
}

sim::Command edit_of(const sim::Simulation& simulation, const std::string& from,
                     const std::string& to) {
  std::string text = simulation.package().files.at("world.yaml");
  return {sim::Reload{.files = {{"world.yaml", text.replace(text.find(from), from.size(), to)}}}};
}

}  // namespace throng::test
