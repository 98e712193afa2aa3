/// `throng replay fork`: the inputs of a log under changed content.

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/debug_text.hpp"
#include "cli/loading.hpp"
#include "cli/opened_log.hpp"
#include "cli/output.hpp"
#include "cli/trace.hpp"
#include "core/error.hpp"
#include "debug/fork.hpp"
#include "wire/events.hpp"

namespace throng::cli {
namespace {

struct ForkFlags : LogFlags {
  std::string world;
  std::string record;
};

JsonObject odd_entity_json(const debug::OddEntity& entity) {
  JsonObject json;
  if (!entity.instance.empty()) {
    json.text("instance", entity.instance);
  }
  return json.count("id", raw(entity.id))
      .text("name", entity.name)
      .text("original", entity.accounts[0])
      .text("fork", entity.accounts[1]);
}

JsonObject fork_json(const OpenedLog& log, const debug::ForkSummary& summary) {
  JsonObject counts;
  for (const auto& [kind, sides] : summary.event_counts) {
    counts.object(wire::name_of(kind),
                  JsonObject().count("original", sides[0]).count("fork", sides[1]));
  }
  debug::Sides<std::vector<JsonObject>> events;
  for (const debug::OddEvent& odd : summary.odd_events) {
    events[odd.is_of_fork ? 1 : 0].push_back(event_line(odd.tick, odd.instance, odd.event));
  }
  std::vector<JsonObject> entities;
  for (const debug::OddEntity& entity : summary.odd_entities) {
    entities.push_back(odd_entity_json(entity));
  }
  JsonObject json;
  json.flag("same", !summary.parting && summary.odd_event_count == 0);
  if (summary.parting) {
    json.object(
        "parting",
        log.stamp(*summary.parting).object("entity", odd_entity_json(summary.first_entity)));
  }
  return json.object("events", counts)
      .count("events_that_differ", summary.odd_event_count)
      .objects("only_in_original", events[0])
      .objects("only_in_fork", events[1])
      .count("entities_that_differ", summary.odd_entity_count)
      .objects("entities", entities)
      .count("refusals", summary.refusals)
      .count("reloads_left_out", summary.reloads_left_out);
}

std::string describe_odd_entity(const debug::OddEntity& entity) {
  return fmt::format("  {}{}\n    original  {}\n    fork      {}\n", entity.name,
                     entity.instance.empty() ? "" : " in the instance " + entity.instance,
                     entity.accounts[0], entity.accounts[1]);
}

std::string describe_fork(const OpenedLog& log, const debug::ForkSummary& summary) {
  if (!summary.parting && summary.odd_event_count == 0) {
    return "nothing goes differently: every event, and every entity's place, state, target and "
           "health\n";
  }
  std::string text;
  if (summary.parting) {
    text = fmt::format("they part at {}:\n{}", describe_tick(log.archive, *summary.parting),
                       describe_odd_entity(summary.first_entity));
  }
  std::string counts;
  for (const auto& [kind, sides] : summary.event_counts) {
    counts += sides[0] == sides[1]
                  ? ""
                  : fmt::format("  {:<18} {:>8} {:>8}\n", wire::name_of(kind), sides[0], sides[1]);
  }
  text += counts.empty()
              ? ""
              : fmt::format("{:<20} {:>8} {:>8}\n{}", "events", "original", "fork", counts);
  for (const bool is_of_fork : {false, true}) {
    std::string heading = is_of_fork ? "only in the fork:\n" : "only in the original:\n";
    for (const debug::OddEvent& odd : summary.odd_events) {
      if (odd.is_of_fork == is_of_fork) {
        text += fmt::format("{}  {}: {}\n", std::exchange(heading, ""),
                            describe_tick(log.archive, odd.tick), describe_event(odd.event));
      }
    }
  }
  text += fmt::format("at the end, {} {}{}\n", summary.odd_entity_count,
                      summary.odd_entity_count == 1 ? "entity differs" : "entities differ",
                      summary.odd_entities.empty() ? "" : ":");
  for (const debug::OddEntity& entity : summary.odd_entities) {
    text += describe_odd_entity(entity);
  }
  return for_terminal(text);
}

ExitCode fork_log(const ForkFlags& flags) {
  OpenedLog log(flags);
  const auto [from, to] = log.range();
  if (from == to) {
    throw InputError(
        fmt::format("there is no tick to play after tick {}; begin sooner", raw(from)));
  }
  const sim::LoadedWorld world = load_for_user(flags.world, flags.threads);
  log.require_apart(flags.record);
  for (const std::string& source : world.paths) {
    require_distinct_files({source, flags.record});
  }
  const debug::ForkSummary summary = debug::fork(log.playback, world, from, to, flags.record);
  if (!log.archive.at(from).header().zone.empty()) {
    note(
        "warning: the other zones write as logged and keep their content, so under other content "
        "nobody leaves this zone, and the brains of those who come begin again");
  }
  if (summary.refusals > 0) {
    note(for_terminal(fmt::format(
        "warning: the fork refused {} commands that the original took; the first, at {}",
        summary.refusals, summary.first_refusal)));
  }
  if (summary.reloads_left_out > 0) {
    note(fmt::format(
        "warning: the fork leaves out the log's {} reloads, which would undo the change",
        summary.reloads_left_out));
  }
  JsonObject json = fork_json(log, summary).count("from", raw(from)).count("to", raw(to));
  print(flags.json ? log.label(json).line()
                   : fmt::format("played ticks {} to {} under {}\n{}", raw(from) + 1, raw(to),
                                 flags.world, describe_fork(log, summary)));
  return ExitCode::done;
}

}  // namespace

Command replay_fork_command() {
  const auto flags = std::make_shared<ForkFlags>();
  Option from = flags->from_option("The moment after which the content changes (default: start)");
  from.names = "--from,--tick,--at";
  return {
      .name = "fork",
      .summary = "Play a log's inputs under changed content, and say what goes differently",
      .example = "throng replay fork logs --world fixed.yaml --from 21:13 --to 21:15",
      .options = {flags->log_option(),
                  required(path_option("--world", "WORLD", "The changed world file", flags->world)),
                  from, flags->to_option(),
                  path_option("--record", "LOG", "Write a log of the fork", flags->record),
                  threads_option(flags->threads), json_option(flags->json)},
      .run = [flags] { return fork_log(*flags); }};
}

}  // namespace throng::cli
