/// `throng replay find`: when and for whom a condition became true, or an event came.

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/debug_json.hpp"
#include "cli/debug_text.hpp"
#include "cli/opened_log.hpp"
#include "cli/output.hpp"
#include "cli/trace.hpp"
#include "content/diagnostics.hpp"
#include "core/error.hpp"
#include "debug/looking_back.hpp"
#include "debug/phrases.hpp"
#include "wire/events.hpp"

namespace throng::cli {
namespace {

struct FindFlags : LogFlags {
  std::string where;
  std::optional<EventKind> event;
  std::string archetype;
  std::uint64_t limit = UINT64_MAX;
};

EventKind read_event_kind(const std::string& text) {
  const std::vector<std::string> names = wire::names_of_event_kinds();
  const std::size_t place = content::position_of(names, text);
  if (place == names.size()) {
    throw InputError(content::unknown_name("kind of event", text, names));
  }
  return static_cast<EventKind>(place);
}

std::string format_match(const FindFlags& flags, const OpenedLog& log, const debug::Match& match) {
  JsonObject values;
  std::vector<std::string> readings;
  for (const auto& [name, value] : match.values) {
    add_reading(values, name, value);
    readings.push_back(fmt::format("{} = {}", name, value));
  }
  if (!flags.json) {
    return for_terminal(fmt::format(
        "{}: {} (id {}) at {}{}{}{}\n", describe_tick(log.archive, match.tick),
        match.key.empty() ? match.archetype : match.key, raw(match.id),
        debug::phrase(match.position), readings.empty() ? "" : ", with ", fmt::join(readings, ", "),
        match.is_from_start ? "; it is so from the start" : ""));
  }
  JsonObject json = log.stamp(match.tick);
  if (!flags.filter.instance.empty()) {
    json.text("instance", flags.filter.instance);
  }
  json.count("id", raw(match.id)).text("key", match.key).text("archetype", match.archetype);
  json.text("state", match.state).number("x", match.position.x).number("y", match.position.y);
  json.number("z", match.position.z)
      .object("values", values)
      .flag("from_start", match.is_from_start);
  return log.label(json).line();
}

std::uint64_t find_events(const FindFlags& flags, const OpenedLog& log, Tick from, Tick to) {
  std::uint64_t found = 0;
  const std::string& instance = flags.filter.instance;
  log.archive.read(debug::ticks_before(from, 1), to, [&](const replay::LoggedTick& logged) {
    for (const replay::WorldEvents& world : replay::decode_events(logged.outcome)) {
      for (const Event& event : world.events) {
        if (world.instance != instance || event.kind != flags.event ||
            !flags.filter.admits(event.entity, event.key) || found++ >= flags.limit) {
          continue;
        }
        print(flags.json
                  ? event_line(logged.tick, instance, event)
                        .text("time", format_utc(log.archive.unix_ms_of(logged.tick)))
                        .line()
                  : for_terminal(fmt::format("{}: {}\n", describe_tick(log.archive, logged.tick),
                                             describe_event(event))));
      }
    }
  });
  return found;
}

ExitCode find_in_log(const FindFlags& flags) {
  if (flags.where.empty() != flags.event.has_value()) {
    throw InputError("give either --where, with a condition such as 'evading', or --event");
  }
  if (flags.event && !flags.archetype.empty()) {
    throw InputError("--archetype goes with --where, as an event does not say what it is of");
  }
  OpenedLog log(flags);
  const auto [from, to] = log.range();
  std::uint64_t found = 0;
  if (flags.event) {
    found = find_events(flags, log, from, to);
  } else {
    const auto missed =
        debug::search(log.playback, {flags.where, flags.filter, flags.archetype, from, to},
                      [&](const debug::Match& match) {
                        print(format_match(flags, log, match));
                        return ++found < flags.limit;
                      });
    if (!missed.empty()) {
      std::vector<std::string> names;
      names.reserve(missed.size());
      for (const auto& [name, why] : missed) {
        names.push_back(name);
      }
      note(fmt::format("warning: it is not asked of {}, as for the first: {}",
                       fmt::join(names, ", "), missed.begin()->second));
    }
  }
  if (found == 0) {
    note(fmt::format("nothing is found in ticks {} to {}", raw(from), raw(to)));
  }
  return ExitCode::done;
}

}  // namespace

Command replay_find_command() {
  const auto flags = std::make_shared<FindFlags>();
  FindFlags& own = *flags;
  return {.name = "find",
          .summary = "List the ticks and NPCs at which a condition became true",
          .example = "throng replay find logs --where 'evading or hp_pct < 20' --from 21:10",
          .options = {own.log_option(),
                      {"--where", "EXPR",
                       "A condition, as in a brain; it may also read state, archetype and flags",
                       [&own](const std::string& text) { own.where = text; }},
                      {"--event", "KIND", "Or else: the events of this kind, with no re-simulation",
                       [&own](const std::string& text) { own.event = read_event_kind(text); }},
                      own.from_option(),
                      own.to_option(),
                      own.key_option(),
                      own.id_option(),
                      {"--archetype", "NAME", "Only NPCs of this archetype",
                       [&own](const std::string& text) { own.archetype = text; }},
                      own.instance_option(),
                      count_option("--limit", "Stop after so many", own.limit),
                      threads_option(own.threads),
                      json_option(own.json)},
          .run = [flags] { return find_in_log(*flags); }};
}

}  // namespace throng::cli
