/// `throng replay`: what a log holds, and whether it replays.

#include <fmt/core.h>

#include <array>
#include <cstdio>

#include <memory>

#include "cli/cluster_logs.hpp"
#include "cli/commands.hpp"
#include "cli/json_object.hpp"
#include "cli/opened_log.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "replay/data_folder.hpp"
#include "replay/verify.hpp"
#include "sim/rules.hpp"

namespace throng::cli {
namespace {

/// Of consecutive logs as one. The header is that of the last.
JsonObject summarise(std::span<const replay::LogReader> logs) {
  std::uint64_t commands = 0;
  std::uint64_t reloads = 0;
  std::uint64_t keyframes = 0;
  std::uint64_t bytes = 0;
  for (const replay::LogReader& log : logs) {
    commands += log.summary().commands;
    reloads += log.summary().reloads;
    keyframes += log.summary().keyframes.size();
    const bool is_new_file = &log == logs.data() || &log.file() != &(&log - 1)->file();
    bytes += is_new_file ? log.summary().whole_bytes + log.summary().torn_bytes : 0;
  }
  const replay::Header& header = logs.back().header();
  const replay::LogSummary& end = logs.back().summary();
  return JsonObject()
      .count("first_tick", raw(logs.front().summary().first_tick))
      .count("last_tick", raw(end.last_tick))
      .text("hash", to_hex(end.last_hash))
      .count("commands", commands)
      .count("reloads", reloads)
      .count("keyframes", keyframes)
      .count("bytes", bytes)
      .flag("ends_with_keyframe", end.ends_with_keyframe())
      .count("torn_bytes", end.torn_bytes)
      .count("unfinished_commands", end.unfinished_commands)
      .text("started", format_utc(logs.front().header().started_unix_ms, false))
      .count("tick_rate", header.tick_rate)
      .count("seed", header.seed)
      .text("zone", header.zone)
      .text("release", header.release)
      .count("format_version", replay::format_version)
      .count("rules_version", header.rules_version)
      .text("arithmetic_fingerprint", to_hex(header.arithmetic_fingerprint));
}

std::string describe_end(const replay::LogSummary& summary) {
  std::string text = summary.ends_with_keyframe()
                         ? "with a keyframe"
                         : "without a keyframe: its writer is still running, or was cut off";
  if (summary.unfinished_commands > 0) {
    text += fmt::format("; {} commands of a tick that never ended", summary.unfinished_commands);
  }
  if (summary.torn_bytes > 0) {
    text += fmt::format("; a torn tail of {} bytes", summary.torn_bytes);
  }
  return text;
}

std::string describe(const replay::LogReader& log) {
  const replay::Header& header = log.header();
  const replay::LogSummary& summary = log.summary();
  const bool has_our_rules = header.rules_version == sim::rules_version;
  return fmt::format(
      "{}{}\n"
      "  ticks    {} to {} at {} Hz, from {} to {}\n"
      "  hash     {}\n"
      "  holds    {} commands, {} reloads and {} keyframes in {} bytes; seed {}\n"
      "  written  by Throng {}: format {}, rules {}{}, arithmetic {}\n"
      "  ends     {}\n",
      log.path(), header.zone.empty() ? "" : ", of the zone " + header.zone,
      raw(summary.first_tick), raw(summary.last_tick), header.tick_rate,
      format_utc(log.file().unix_ms_of(summary.first_tick), false),
      format_utc(log.file().unix_ms_of(summary.last_tick), false), to_hex(summary.last_hash),
      summary.commands, summary.reloads, summary.keyframes.size(),
      summary.whole_bytes + summary.torn_bytes, header.seed, header.release, replay::format_version,
      header.rules_version,
      has_our_rules ? "" : fmt::format(" (this program has {})", sim::rules_version),
      to_hex(header.arithmetic_fingerprint), describe_end(summary));
}

/// What lies round the damage has been told by now.
ExitCode report_damage(const replay::Archive& archive) {
  std::string lines;
  for (const replay::Damage& damage : archive.damage()) {
    lines += damage.message + "\n";
  }
  if (!lines.empty()) {
    throw InputError(lines +
                     "restore it from a copy; meanwhile `throng replay` reads what lies before the "
                     "damage, and from the next keyframe on");
  }
  return ExitCode::done;
}

JsonObject& add_damage(JsonObject& json, const replay::Archive& archive) {
  std::vector<JsonObject> all;
  for (const replay::Damage& damage : archive.damage()) {
    all.emplace_back()
        .text("file", damage.path)
        .count("byte", damage.offset)
        .count("end", damage.end)
        .text("message", damage.message);
  }
  return all.empty() ? json : json.objects("damage", all);
}

ExitCode info(const LogFlags& flags) {
  const replay::Archive archive(flags.log);
  const std::span logs = archive.stretches();
  std::vector<JsonObject> files;
  std::string text;
  for (const replay::LogReader& log : logs) {
    files.push_back(summarise({&log, 1}).text("path", log.path()));
    text += describe(log);
  }
  JsonObject json =
      summarise(logs).text("ended", format_utc(archive.unix_ms_of(archive.last_tick()), false));
  print(flags.json ? add_damage(json.objects("files", files), archive).line() : text);
  return report_damage(archive);
}

JsonObject to_json(const replay::Divergence& divergence) {
  JsonObject json;
  json.text("file", divergence.file).count("tick", raw(divergence.tick));
  if (!divergence.instance.empty()) {
    json.text("instance", divergence.instance);
  }
  json.text("table", divergence.table);
  if (const std::optional<Difference>& difference = divergence.difference) {
    JsonObject keyframe;
    keyframe.count("tick", raw(divergence.difference_tick)).text("table", difference->table);
    keyframe.text("field", difference->field);
    if (difference->row != no_row) {
      keyframe.count("row", difference->row);
    }
    json.object("keyframe",
                keyframe.text("logged", difference->left).text("replayed", difference->right));
  }
  return json;
}

replay::Verdict verify_with_progress(std::span<const replay::LogReader> logs, unsigned threads) {
  ProgressBar bar("verifying", "ticks");
  replay::VerifyOptions options{.threads = threads};
  if (is_terminal(stderr)) {
    options.on_progress = [&](std::uint64_t done, std::uint64_t total) { bar.update(done, total); };
  }
  return replay::verify(logs, options);
}

ExitCode verify(const LogFlags& flags) {
  const replay::Archive archive(flags.log);
  const std::span logs = archive.stretches();
  const Tick first_tick = logs.front().summary().first_tick;
  const replay::LogSummary& end = logs.back().summary();
  JsonObject json;
  json.count("first_tick", raw(first_tick))
      .count("last_tick", raw(end.last_tick))
      .count("torn_bytes", end.torn_bytes);
  replay::Verdict verdict;
  try {
    verdict = verify_with_progress(logs, flags.threads);
  } catch (const replay::OtherRulesError& error) {
    const bool is_arithmetic = error.cause() == replay::OtherRulesError::Cause::arithmetic;
    json.flag("ok", false).text("declined", is_arithmetic ? "other_arithmetic" : "other_rules");
    print(flags.json ? json.line() : "");
    throw;
  }
  const bool is_whole = archive.damage().empty();
  add_damage(json, archive)
      .flag("ok", !verdict.divergence && is_whole)
      .text("hash", to_hex(verdict.hash));
  if (const std::optional<replay::Divergence>& divergence = verdict.divergence) {
    print(flags.json ? json.object("divergence", to_json(*divergence)).line()
                     : fmt::format("{}: {}\n", divergence->file, replay::describe(*divergence)));
    return ExitCode::check_failed;
  }
  print(flags.json ? json.count("keyframes", verdict.keyframes_compared).line()
                   : fmt::format("{}: ticks {} to {} and {} keyframes replay exactly; hash {}\n"
                                 "the log ends {}\n",
                                 is_whole ? "ok" : "but for what is damaged", raw(first_tick),
                                 raw(end.last_tick), verdict.keyframes_compared,
                                 to_hex(verdict.hash), describe_end(end)));
  return report_damage(archive);
}

}  // namespace

Command replay_command() {
  const auto flags = std::make_shared<LogFlags>();
  const Option log = flags->log_option();
  const Command info_command{.name = "info",
                             .summary = "Check a log's checksums, and say what it holds",
                             .example = "throng replay info logs --json",
                             .options = {log, json_option(flags->json)},
                             .run = [flags] { return info(*flags); }};
  const Command verify_command{
      .name = "verify",
      .summary = "Re-simulate a log, and compare every tick's hashes and every keyframe",
      .example = "throng replay verify raid.log",
      .options = {log, threads_option(flags->threads), json_option(flags->json)},
      .run = [flags] { return verify(*flags); }};
  Command replay{
      .name = "replay",
      .summary = "Debug from a log: find a moment, see why, try a fix, and keep the case",
      .example = verify_command.example,
      .subcommands = {info_command, verify_command, replay_find_command(), replay_inspect_command(),
                      replay_why_command(), replay_diff_command(), replay_fork_command(),
                      replay_cut_command(), replay_export_command(), replay_serve_command()}};
  std::transform(replay.subcommands.begin(), replay.subcommands.end(), replay.subcommands.begin(),
                 with_cluster_logs);
  return replay;
}

}  // namespace throng::cli
