#include "debug/fork.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "debug/cut.hpp"
#include "debug/phrases.hpp"
#include "debug/timeline.hpp"
#include "sim/reload.hpp"

namespace throng::debug {
namespace {

constexpr std::size_t max_listed = 12;

using EventIdentity = std::tuple<std::string, EventKind, EntityId, EntityId, Reason, std::string>;

void compare_events(const Sides<const sim::TickReport*>& reports, ForkSummary& summary) {
  std::map<EventIdentity, Sides<std::vector<const Event*>>> alike;
  for (std::size_t side = 0; side < reports.size(); ++side) {
    reports[side]->for_eventful([&](const sim::WorldReport& world) {
      for (const Event& event : world.events) {
        if (event.kind != EventKind::reloaded) {
          ++summary.event_counts[event.kind][side];
          alike[{world.instance, event.kind, event.entity, event.target, event.reason, event.name}]
               [side]
                   .push_back(&event);
        }
      }
    });
  }
  for (const auto& [identity, sides] : alike) {
    const bool is_of_fork = sides[1].size() > sides[0].size();
    const std::size_t shared = std::min(sides[0].size(), sides[1].size());
    for (const Event* event : std::span(sides[is_of_fork ? 1 : 0]).subspan(shared)) {
      ++summary.odd_event_count;
      if (is_notable(event->kind) && summary.odd_events.size() < max_listed) {
        summary.odd_events.push_back({reports[0]->tick, std::get<0>(identity), *event, is_of_fork});
      }
    }
  }
}

auto looks_of(const sim::View& view, Row row) {
  const Entities& entities = view.entities;
  return std::tuple(entities.position[row], view.names->of(entities.state[row]),
                    entities.target[row], entities.hp[row]);
}

std::string account_of(const sim::World* world, const sim::View* view, Row row) {
  if (row == no_row) {
    return "not there";
  }
  const auto [position, state, target, hp] = looks_of(*view, row);
  return fmt::format("{}{}hp {}, at {}{}", state, state.empty() ? "" : ", ", phrase(hp),
                     phrase(position),
                     target == EntityId::none ? "" : ", after " + name_of(*world, target));
}

/// The rows that each entity which differs has on either side.
std::map<EntityId, Sides<Row>> odd_rows(const Sides<const sim::View*>& views) {
  const auto is_alike = [&](Row one, Row other) {
    return looks_of(*views[0], one) == looks_of(*views[1], other);
  };
  std::map<EntityId, Sides<Row>> odd;
  for (std::size_t side = 0; side < views.size(); ++side) {
    const sim::View* other = views[1 - side];
    for (Row row = 0; views[side] != nullptr && row < views[side]->entities.rows(); ++row) {
      const Entities& own = views[side]->entities;
      const bool has_twin_in_place = other != nullptr && row < other->entities.rows() &&
                                     other->entities.id[row] == own.id[row] && is_alike(row, row);
      if (is_shown(own.kind[row]) && !has_twin_in_place) {
        odd.try_emplace(own.id[row], Sides<Row>{no_row, no_row}).first->second[side] = row;
      }
    }
  }
  std::erase_if(odd, [&](const auto& entry) {
    const auto [one, other] = entry.second;
    return one != no_row && other != no_row && is_alike(one, other);
  });
  return odd;
}

/// Returns how many there are, and lists some.
std::uint64_t compare_entities(const Sides<const sim::Simulation*>& sides,
                               std::vector<OddEntity>& listed) {
  std::set<std::string> instances;
  for (const sim::Simulation* side : sides) {
    for (const sim::WorldReport& world : side->report().worlds) {
      instances.insert(world.instance);
    }
  }
  std::uint64_t count = 0;
  Sides<std::vector<OddEntity>> keyed_and_not;
  for (const std::string& instance : instances) {
    const Sides<const sim::World*> worlds{sides[0]->find_world(instance),
                                          sides[1]->find_world(instance)};
    const auto view_of = [&](std::size_t side) {
      return worlds[side] != nullptr ? sides[side]->report().find(instance)->view.get() : nullptr;
    };
    const Sides<const sim::View*> views{view_of(0), view_of(1)};
    for (const auto& [id, rows] : odd_rows(views)) {
      ++count;
      const std::size_t side = rows[0] != no_row ? 0 : 1;
      std::vector<OddEntity>& list =
          keyed_and_not[views[side]->entities.key_row[rows[side]] != no_row ? 0 : 1];
      if (list.size() < max_listed) {
        list.push_back(
            {instance,
             id,
             name_of(*worlds[side], rows[side]),
             {account_of(worlds[0], views[0], rows[0]), account_of(worlds[1], views[1], rows[1])}});
      }
    }
  }
  listed = std::move(keyed_and_not[0]);
  listed.insert(listed.end(), keyed_and_not[1].begin(), keyed_and_not[1].end());
  listed.resize(std::min(listed.size(), max_listed));
  return count;
}

/// Its commands but for reloads, and whether the original applied each.
std::pair<replay::TickInputs, std::vector<bool>> inputs_of(const replay::LoggedTick& logged,
                                                           const sim::TickReport& original,
                                                           ForkSummary& summary) {
  replay::TickInputs inputs;
  std::vector<bool> was_applied;
  for (std::size_t place = 0; place < logged.inputs.commands.size(); ++place) {
    const bool is_applied = original.results[place].refusal.empty();
    if (std::holds_alternative<sim::Reload>(logged.inputs.commands[place].action)) {
      summary.reloads_left_out += is_applied ? 1 : 0;
    } else {
      inputs.commands.push_back(logged.inputs.commands[place]);
      was_applied.push_back(is_applied);
    }
  }
  return {std::move(inputs), std::move(was_applied)};
}

void note_refusals(const sim::TickReport& report, const std::vector<bool>& was_applied,
                   ForkSummary& summary) {
  for (std::size_t place = 0; place < report.results.size(); ++place) {
    const std::string& refusal = report.results[place].refusal;
    if (!refusal.empty() && place == was_applied.size()) {
      throw InputError(refusal);
    }
    if (!refusal.empty() && was_applied[place] && summary.refusals++ == 0) {
      summary.first_refusal = fmt::format("tick {}: {}", raw(report.tick), refusal);
    }
  }
}

}  // namespace

ForkSummary fork(replay::Playback& playback, const sim::LoadedWorld& world, Tick from, Tick to,
                 const std::string& record) {
  const replay::Archive& archive = playback.archive();
  require_unbroken(archive, from, to);
  playback.seek(from);
  std::optional reload = sim::reload_to(world, playback.simulation().content());
  sim::SimulationOptions afresh = playback.options().simulation;
  afresh.seed = archive.at(from).header().seed;
  afresh.zone = archive.at(from).header().zone;
  sim::Simulation forked =
      from == Tick{0} ? sim::Simulation(world.content, afresh) : playback.branch();
  if (from == Tick{0}) {
    reload.reset();
  }
  std::optional<DraftLog> log;
  if (!record.empty()) {
    log.emplace(record, archive, forked);
  }

  ForkSummary summary;
  while (playback.tick() < to) {
    const replay::LoggedTick& logged = *playback.step();
    const sim::TickReport& original = playback.simulation().report();
    auto [inputs, was_applied] = inputs_of(logged, original, summary);
    if (reload) {
      inputs.commands.push_back(*std::exchange(reload, {}));
    }
    const sim::TickReport& report = log ? log->step(forked, inputs) : forked.step(inputs.commands);
    note_refusals(report, was_applied, summary);
    compare_events({&original, &report}, summary);
    if (std::vector<OddEntity> odd;
        !summary.parting && compare_entities({&playback.simulation(), &forked}, odd) > 0) {
      summary.parting = report.tick;
      summary.first_entity = odd.front();
    }
  }
  summary.odd_entity_count =
      compare_entities({&playback.simulation(), &forked}, summary.odd_entities);
  if (log) {
    log->finish(forked);
  }
  return summary;
}

}  // namespace throng::debug
