/// `throng replay inspect`: an entity or a world at a tick.

#include <fmt/format.h>

#include <map>

#include "cli/commands.hpp"
#include "cli/debug_json.hpp"
#include "cli/debug_text.hpp"
#include "cli/opened_log.hpp"
#include "cli/output.hpp"
#include "cli/trace.hpp"
#include "core/error.hpp"
#include "debug/explain.hpp"
#include "debug/inspection.hpp"
#include "debug/phrases.hpp"
#include "throng/v1/requests.pb.h"

namespace throng::cli {
namespace {

struct InspectFlags : LogFlags {
  bool has_fields = false;
};

/// The census of a world is cut off after this many lines.
constexpr std::size_t max_census_lines = 40;

std::string describe_census(const sim::View& view) {
  const Entities& entities = view.entities;
  std::map<std::string, std::map<std::string_view, std::size_t>> states;
  std::vector<std::string> keyed;
  for (const Row row : rows_in_id_order(entities)) {
    const std::string_view state = view.names->of(entities.state[row]);
    if (has_brain(entities.kind[row])) {
      ++states[std::string(view.names->of(entities.archetype[row]))][state];
    }
    if (const std::string_view key = key_of(entities, view.keys, row); !key.empty()) {
      keyed.push_back(fmt::format("  {:<11} id {}, {}{}at {}\n", key, raw(entities.id[row]), state,
                                  state.empty() ? "" : ", ",
                                  debug::phrase(entities.position[row])));
    }
  }
  std::string text;
  for (const auto& [archetype, counts] : states) {
    std::vector<std::string> parts;
    for (const auto& [state, count] : counts) {
      parts.push_back(fmt::format("{} {}", count, state));
    }
    text += fmt::format("  {:<11} {}\n", archetype, fmt::join(parts, ", "));
  }
  const std::size_t shown = std::min(keyed.size(), max_census_lines);
  text += fmt::format("{}{}", keyed.empty() ? "" : "with keys:\n",
                      fmt::join(std::span(keyed).first(shown), ""));
  text += shown < keyed.size() ? fmt::format("  and {} more\n", keyed.size() - shown) : "";
  for (Row row = 0; row < view.fixtures.rows(); ++row) {
    constexpr std::array kinds{"an obstacle", "a shut door", "an open door"};
    text += fmt::format("{}  {:<11} {} at {}\n", row == 0 ? "doors and obstacles:\n" : "",
                        view.fixtures.key[row].view(), kinds.at(raw(view.fixtures.kind[row])),
                        debug::phrase(view.fixtures.position[row]));
  }
  return text;
}

void print_world(const InspectFlags& flags, const OpenedLog& log,
                 const v1::Inspection& inspection) {
  const sim::TickReport& report = log.playback.simulation().report();
  const sim::View& view = *report.find(flags.filter.instance)->view;
  std::vector<std::string> instances;
  for (const sim::WorldReport& world : std::span(report.worlds).subspan(1)) {
    instances.push_back(world.instance);
  }
  if (!flags.json) {
    const std::string rest = describe_inspection(inspection, flags.has_fields);
    return print(for_terminal(fmt::format(
        "{}: {} NPCs ({} asleep), {} actors; hash {}\n{}{}{}{}",
        describe_tick(log.archive, report.tick), view.npcs, view.asleep, view.actors,
        to_hex(report.hash), describe_census(view),
        instances.empty() ? "" : fmt::format("instances: {}\n", fmt::join(instances, ", ")),
        rest.empty() ? "" : "the world:\n", rest)));
  }
  std::vector<JsonObject> entities;
  for (const Row row : rows_in_id_order(view.entities)) {
    entities.push_back(entity_line(report.tick, view, row));
  }
  JsonObject json = log.stamp(report.tick);
  json.text("hash", to_hex(report.hash)).count("npcs", view.npcs).count("actors", view.actors);
  json.count("asleep", view.asleep).texts("instances", instances).objects("entities", entities);
  add_message(json, inspection);
  print(log.label(json).line());
}

ExitCode inspect_log(const InspectFlags& flags) {
  OpenedLog log(flags);
  const Tick tick = log.at();
  log.playback.seek(tick);
  const sim::Simulation& simulation = log.playback.simulation();
  const auto& [instance, entity] = flags.filter;
  v1::Inspection inspection;
  const bool is_of_entity = entity.id || entity.key;
  const sim::World& world = simulation.examine(instance);
  try {
    debug::inspect(simulation, instance, is_of_entity ? std::optional(entity) : std::nullopt,
                   inspection);
  } catch (const InputError& error) {
    const std::optional<Tick> gone = debug::find_departure(log.archive, {instance, entity, tick});
    throw InputError(fmt::format(
        "{} at tick {}{}", error.what(), raw(tick),
        gone ? fmt::format("; it went at tick {}, and `replay why` tells how", raw(*gone)) : ""));
  }
  if (!is_of_entity) {
    print_world(flags, log, inspection);
    return ExitCode::done;
  }
  const Row row = debug::find_for_inspection(world, entity);
  if (!flags.json) {
    print(for_terminal(fmt::format("{} at {}\n", debug::name_of(world, row),
                                   describe_tick(log.archive, tick))) +
          describe_inspection(inspection, flags.has_fields));
    return ExitCode::done;
  }
  JsonObject json = entity_line(tick, *simulation.report().find(instance)->view, row);
  json.text("time", format_utc(log.archive.unix_ms_of(tick)));
  add_message(json, inspection.portrait(),
              {"id", "key", "archetype", "position", "yaw", "state", "target", "hp", "speed"});
  add_message(json, inspection, {"portrait", "blackboard"});
  print(log.label(json).line());
  return ExitCode::done;
}

}  // namespace

Command replay_inspect_command() {
  const auto flags = std::make_shared<InspectFlags>();
  return {.name = "inspect",
          .summary = "Show all about an entity, or the world, at a moment",
          .example = "throng replay inspect logs --tick 21:14:05 --key warden",
          .options = {flags->log_option(), flags->at_option(), flags->key_option(),
                      flags->id_option(), flags->instance_option(),
                      switch_option("--fields", "Add the raw fields of the simulation's tables",
                                    flags->has_fields),
                      threads_option(flags->threads), json_option(flags->json)},
          .run = [flags] { return inspect_log(*flags); }};
}

}  // namespace throng::cli
