#include "cli/opened_log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "cli/output.hpp"
#include "content/diagnostics.hpp"
#include "core/error.hpp"
#include "debug/cut.hpp"

namespace throng::cli {
namespace {

Option moment_option(std::string names, std::string help, std::string& out) {
  return {std::move(names), "MOMENT", std::move(help),
          [&out](const std::string& text) { out = text; }};
}

}  // namespace

Option LogFlags::log_option() {
  return required(path_option("LOG", "", "A log file, or a --data folder", log));
}

Option LogFlags::at_option() {
  return moment_option("--tick,--at", fmt::format("When: {} (the default)", moment_forms), at);
}

Option LogFlags::from_option(std::string help) {
  return moment_option("--from", std::move(help), from);
}

Option LogFlags::to_option() {
  return moment_option("--to", fmt::format("The last moment: {} (the default)", moment_forms), to);
}

Option LogFlags::key_option() {
  return {"--key", "KEY", "The entity with this key",
          [this](const std::string& text) { filter.entity.key = text; }};
}

Option LogFlags::id_option() {
  return {"--id", "N", "The entity with this id", [this](const std::string& text) {
            filter.entity.id = EntityId{parse_count(text, 1, UINT64_MAX)};
          }};
}

Option LogFlags::instance_option() {
  return {"--instance", "NAME", "Of this instance (default: the main world)",
          [this](const std::string& text) { filter.instance = text; }};
}

OpenedLog::OpenedLog(const LogFlags& flags, std::size_t memory_bytes)
    : archive(flags.log),
      playback(archive, {.simulation = {.threads = flags.threads},
                         .memory_bytes = memory_bytes,
                         .on_caveat =
                             [this](const std::string& caveat) {
                               if (content::position_of(caveats_, caveat) == caveats_.size()) {
                                 caveats_.push_back(caveat);
                                 note(fmt::format("warning: {}: {}", flags_.log, caveat));
                               }
                             }}),
      flags_(flags) {
  for (const replay::Damage& damage : archive.damage()) {
    note("warning: " + damage.message);
  }
}

std::pair<Tick, Tick> OpenedLog::range() const {
  const Tick from = read_moment(archive, "--from", flags_.from, Outside::may_be_early);
  const Tick to = read_moment(archive, "--to", flags_.to, Outside::may_be_late);
  if (from > to) {
    throw InputError(
        fmt::format("--from is tick {}, which is after --to, tick {}", raw(from), raw(to)));
  }
  if (archive.next_held(from) > to) {
    archive.at(to);
  }
  return {archive.next_held(from), std::min(to, archive.last_tick())};
}

JsonObject& OpenedLog::label(JsonObject& json) const {
  std::vector<std::string> damage;
  for (const replay::Damage& each : archive.damage()) {
    damage.push_back(each.message);
  }
  if (!damage.empty()) {
    json.texts("damage", damage);
  }
  return caveats_.empty() ? json : json.texts("caveats", caveats_);
}

JsonObject OpenedLog::stamp(Tick tick) const {
  return JsonObject().count("tick", raw(tick)).text("time", format_utc(archive.unix_ms_of(tick)));
}

void OpenedLog::require_apart(const std::string& output) const {
  for (const replay::LogReader& log : archive.stretches()) {
    require_distinct_files({log.path(), output});
    require_distinct_files({log.path(), output.empty() ? "" : debug::draft_of(output)});
  }
  std::error_code ignored;
  const std::filesystem::path path = std::filesystem::absolute(output, ignored);
  if (path.extension() == ".log" &&
      path.stem().string().find_first_not_of("0123456789") == std::string::npos &&
      std::filesystem::equivalent(path.parent_path(), archive.path(), ignored)) {
    throw InputError(output +
                     ": it would be taken for one of the folder's logs; name it otherwise");
  }
}

}  // namespace throng::cli
