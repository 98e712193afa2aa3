/// `throng replay diff`: where two runs first part.

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/debug_text.hpp"
#include "cli/opened_log.hpp"
#include "cli/output.hpp"
#include "debug/comparison.hpp"

namespace throng::cli {
namespace {

/// Of the fields that differ at once, as many do after another seed.
constexpr std::size_t max_changes_shown = 20;

JsonObject& add_change(JsonObject& json, const debug::Change& change) {
  const Difference& difference = change.difference;
  if (!change.instance.empty()) {
    json.text("instance", change.instance);
  }
  json.text("table", difference.table).text("field", difference.field);
  if (difference.row != no_row) {
    json.count("row", difference.row);
  }
  if (change.id != EntityId::none) {
    json.count("id", raw(change.id)).text("entity", change.name);
  }
  if (!change.variable.empty()) {
    json.text("variable", change.variable);
  }
  return json.text("a", difference.left).text("b", difference.right);
}

JsonObject comparison_json(const OpenedLog& log, const debug::Comparison& result) {
  JsonObject json = result.parting ? log.stamp(*result.parting) : JsonObject();
  json.flag("same", !result.parting).count("from", raw(result.from)).count("to", raw(result.to));
  std::vector<JsonObject> changes;
  for (const debug::Change& change : result.changes) {
    add_change(changes.emplace_back(), change);
  }
  if (!changes.empty()) {
    add_change(json, result.changes.front()).count("changes_tick", raw(*result.changes_tick));
  }
  if (result.inputs_tick) {
    json.object("inputs", JsonObject()
                              .count("tick", raw(*result.inputs_tick))
                              .text("a", result.inputs[0])
                              .text("b", result.inputs[1]));
  }
  return json.objects("changes", changes).texts("files", result.files);
}

std::string describe_change(const debug::Change& change) {
  const Difference& difference = change.difference;
  const std::string whose = change.id != EntityId::none
                                ? fmt::format(" of {} (id {})", change.name, raw(change.id))
                            : difference.row != no_row ? fmt::format(", row {}", difference.row)
                                                       : "";
  return fmt::format("  {}{}{}{}{}{}: {} in A, {} in B\n", difference.table,
                     difference.field.empty() ? "" : ".", difference.field, whose,
                     change.instance.empty() ? "" : " in the instance " + change.instance,
                     change.variable.empty() ? "" : ", the variable " + change.variable,
                     difference.left, difference.right);
}

std::string describe_comparison(const OpenedLog& log, const debug::Comparison& result) {
  std::string text =
      result.parting
          ? fmt::format("the runs part at {}\n", describe_tick(log.archive, *result.parting))
          : fmt::format("the runs are the same at every tick that both hold, from {} to {}\n",
                        raw(result.from), raw(result.to));
  if (result.changes_tick != result.parting) {
    text +=
        result.changes_tick
            ? fmt::format("re-simulating does not give that tick; at the keyframes of tick {}:\n",
                          raw(*result.changes_tick))
            : "re-simulating does not give that tick, and no later keyframe is in both\n";
  }
  const std::size_t shown = std::min(result.changes.size(), max_changes_shown);
  for (const debug::Change& change : std::span(result.changes).first(shown)) {
    text += describe_change(change);
  }
  if (shown < result.changes.size()) {
    text += fmt::format("  and {} more fields\n", result.changes.size() - shown);
  }
  if (result.inputs_tick) {
    const auto or_nothing = [](const std::string& line) { return line.empty() ? "nothing" : line; };
    text += fmt::format("their inputs first differ at tick {}:\n  A: {}\n  B: {}\n",
                        raw(*result.inputs_tick), or_nothing(result.inputs[0]),
                        or_nothing(result.inputs[1]));
  }
  if (!result.files.empty()) {
    text += fmt::format("their content differs in: {}\n", fmt::join(result.files, ", "));
  }
  return for_terminal(text);
}

ExitCode diff_logs(const std::array<LogFlags, 2>& flags) {
  const OpenedLog left(flags[0]);
  const OpenedLog right(flags[1]);
  const debug::Comparison result =
      debug::compare(left.archive, right.archive, left.playback.options());
  JsonObject json = comparison_json(left, result);
  print(flags[0].json ? left.label(json).line() : describe_comparison(left, result));
  return result.parting ? ExitCode::check_failed : ExitCode::done;
}

}  // namespace

Command replay_diff_command() {
  const auto flags = std::make_shared<std::array<LogFlags, 2>>();
  auto& [left, right] = *flags;
  return {.name = "diff",
          .summary = "Name the first tick, table, entity and field at which two runs part",
          .example = "throng replay diff before.log after.log",
          .options = {required(path_option("A", "", "A log file, or a --data folder", left.log)),
                      required(path_option("B", "", "Another file or folder", right.log)),
                      threads_option(left.threads), json_option(left.json)},
          .run = [flags] { return diff_logs(*flags); }};
}

}  // namespace throng::cli
