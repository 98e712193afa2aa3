/// `throng replay export`: a log's traces, events and inputs as JSON Lines or CSV.

#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/opened_log.hpp"
#include "cli/output.hpp"
#include "cli/trace.hpp"
#include "core/error.hpp"
#include "debug/looking_back.hpp"
#include "wire/command_lines.hpp"

namespace throng::cli {
namespace {

constexpr std::array<std::string_view, 2> export_formats{"jsonl", "csv"};

struct ExportFlags : LogFlags {
  std::string trace;
  std::string events;
  std::string inputs;
  std::uint64_t trace_every = 1;
  std::optional<bool> is_csv;
  /// Without one, it is of all worlds.
  bool has_instance = false;

  bool admits(const std::string& instance) const {
    return !has_instance || instance == filter.instance;
  }
};

void export_trace(const ExportFlags& flags, OpenedLog& log, Tick from, Tick to, Sheet& sheet) {
  sheet.add_heading(entity_heading());
  log.playback.seek(from);
  for (bool has_more = true; has_more && log.playback.tick() <= to;
       has_more = log.playback.tick() < to && log.playback.advance()) {
    const sim::TickReport& report = log.playback.simulation().report();
    // As `throng run` does, it leaves out the state before the first tick unless that is asked for.
    if (raw(report.tick) % flags.trace_every != 0 ||
        (report.tick == Tick{0} && flags.from == "start")) {
      continue;
    }
    for (const sim::WorldReport& world : report.worlds) {
      const sim::View& view = *world.view;
      for (const Row row :
           flags.admits(world.instance) ? rows_in_id_order(view.entities) : std::vector<Row>()) {
        if (flags.filter.admits(view.entities.id[row], key_of(view.entities, view.keys, row))) {
          write_entity(report.tick, view, row, sheet);
        }
      }
    }
  }
}

void export_events(const ExportFlags& flags, const OpenedLog& log, Tick after, Tick to,
                   Sheet& sheet) {
  sheet.add_heading(event_heading());
  log.archive.read(after, to, [&](const replay::LoggedTick& logged) {
    for (const auto& [instance, events] : replay::decode_events(logged.outcome)) {
      for (const Event& event : events) {
        if (flags.admits(instance) && flags.filter.admits(event.entity, event.key)) {
          write_event(logged.tick, instance, event, sheet);
        }
      }
    }
  });
}

void export_inputs(const ExportFlags& flags, const OpenedLog& log, Tick after, Tick to,
                   Sheet& sheet) {
  log.archive.read(after, to, [&](const replay::LoggedTick& logged) {
    const std::vector<sim::Command>& commands = logged.inputs.commands;
    for (std::size_t place = 0; place < std::min(commands.size(), logged.hashes.was_applied.size());
         ++place) {
      if (!logged.hashes.was_applied[place] || !flags.admits(commands[place].instance)) {
        continue;
      }
      if (std::holds_alternative<sim::Reload>(commands[place].action)) {
        note(fmt::format(
            "warning: the reload of tick {} is left out, as a line cannot hold its files",
            raw(logged.tick)));
      } else {
        sheet.add(wire::format_command(commands[place], logged.tick));
      }
    }
  });
}

ExitCode export_log(const ExportFlags& flags) {
  const std::array paths{flags.trace, flags.events, flags.inputs};
  const auto to_stdout = std::count(paths.begin(), paths.end(), "-");
  if (std::count(paths.begin(), paths.end(), "") == 3 || to_stdout > 1) {
    throw InputError(
        "name a file for --trace, --events or --inputs; one of them may be - for stdout");
  }
  OpenedLog log(flags);
  const auto [from, to] = log.range();
  require_distinct_files({flags.trace, flags.events, flags.inputs});
  for (const std::string& path : paths) {
    log.require_apart(path);
  }
  const Tick after = debug::ticks_before(from, 1);
  // None takes its place until all are made.
  std::array<std::optional<Sheet>, 3> sheets;
  auto& [trace, events, inputs] = sheets;
  for (std::size_t place = 0; place < paths.size(); ++place) {
    if (!paths[place].empty()) {
      sheets[place].emplace(paths[place], flags.is_csv);
    }
  }
  if (trace) {
    export_trace(flags, log, from, to, *trace);
  }
  if (events) {
    export_events(flags, log, after, to, *events);
  }
  if (inputs) {
    export_inputs(flags, log, after, to, *inputs);
  }
  JsonObject json;
  json.count("from", raw(from)).count("to", raw(to));
  std::string text;
  constexpr std::array names{"trace", "events", "inputs"};
  for (std::size_t place = 0; place < paths.size(); ++place) {
    if (sheets[place]) {
      const std::uint64_t lines = sheets[place]->close();
      if (lines == 0) {
        note(fmt::format("warning: --{} has no line; check the range, and any key, id or instance",
                         names[place]));
      }
      json.count(names[place], lines);
      text += fmt::format("wrote {}: {} lines of ticks {} to {}\n", paths[place], lines, raw(from),
                          raw(to));
    }
  }
  print(to_stdout > 0 ? "" : flags.json ? log.label(json).line() : text);
  return ExitCode::done;
}

}  // namespace

Command replay_export_command() {
  const auto flags = std::make_shared<ExportFlags>();
  ExportFlags& own = *flags;
  return {
      .name = "export",
      .summary = "Write a log's traces, events or inputs as JSON Lines or CSV",
      .example = "throng replay export logs --trace boss.csv --events - --key warden",
      .options = {own.log_option(),
                  stream_option("--trace", "A line for each entity after each tick", own.trace),
                  count_option("--trace-every", "Trace only every Nth tick", own.trace_every),
                  stream_option("--events", "A line for each event, as it was logged", own.events),
                  stream_option("--inputs", "The commands that were applied, for `throng run`",
                                own.inputs),
                  {"--format", "jsonl|csv",
                   "Of traces and events (default: by the file's extension)",
                   [&own](const std::string& text) {
                     own.is_csv = parse_choice(text, export_formats) == 1;
                   }},
                  own.from_option(),
                  own.to_option(),
                  own.key_option(),
                  own.id_option(),
                  {"--instance", "NAME", "Only of this instance, or with '' the main world",
                   [&own](const std::string& text) {
                     own.filter.instance = text;
                     own.has_instance = true;
                   }},
                  threads_option(own.threads),
                  json_option(own.json)},
      .run = [flags] { return export_log(*flags); }};
}

}  // namespace throng::cli
