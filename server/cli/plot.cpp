/// `throng plot`: the tracks in a trace, as a picture.

#include "authoring/plot.hpp"

#include <fmt/core.h>

#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "content/files.hpp"
#include "core/error.hpp"

namespace throng::cli {
namespace {

struct PlotFlags {
  std::string trace;
  std::vector<authoring::Panel> panels;
  std::string output;
};

struct Traced {
  std::string key;
  std::string archetype;
  std::vector<authoring::Pose> poses;
};

/// By id.
std::map<std::uint64_t, Traced> read_trace(const std::string& path) {
  std::map<std::uint64_t, Traced> entities;
  std::istringstream lines(content::decode_text(content::read_file(path)));
  std::size_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (line.find_first_not_of(" \t\r") == std::string::npos) {
      continue;
    }
    try {
      const nlohmann::json fields = nlohmann::json::parse(line);
      const authoring::Pose pose{{fields.at("x"), fields.at("y"), fields.at("z")},
                                 fields.at("yaw")};
      if (!is_valid_point(pose.position) || !is_valid_coordinate(pose.yaw)) {
        throw InputError(fmt::format("{}:{}: a number is out of range", path, number));
      }
      Traced& entity = entities[fields.at("id").get<std::uint64_t>()];
      entity.key = fields.value("key", "");
      entity.archetype = fields.value("archetype", "");
      entity.poses.push_back(pose);
    } catch (const nlohmann::json::exception&) {
      throw InputError(
          fmt::format("{}:{}: this is no line of a trace; make one as JSON lines, with `throng run "
                      "--trace FILE.jsonl`",
                      path, number));
    }
  }
  return entities;
}

bool goes_by(const std::string& own, const std::string& name) {
  return name.empty() || own == name || own.starts_with(name + "-");
}

ExitCode plot(const PlotFlags& flags) {
  require_distinct_files({flags.trace, flags.output});
  const std::map<std::uint64_t, Traced> entities = read_trace(flags.trace);
  std::vector<authoring::Panel> panels =
      flags.panels.empty() ? std::vector<authoring::Panel>(1) : flags.panels;
  for (authoring::Panel& panel : panels) {
    for (const auto& [id, entity] : entities) {
      if (goes_by(entity.key, panel.title) || goes_by(entity.archetype, panel.title)) {
        panel.tracks.push_back(entity.poses);
      }
    }
    if (panel.tracks.empty()) {
      throw InputError(panel.title.empty()
                           ? flags.trace + ": the trace is empty"
                           : fmt::format("{}: nothing in it has the key or the archetype '{}'",
                                         flags.trace, panel.title));
    }
  }
  const std::string picture = authoring::draw_tracks(panels);
  if (flags.output.empty()) {
    print(picture);
  } else {
    content::write_file(flags.output, picture);
  }
  return ExitCode::done;
}

}  // namespace

Command plot_command() {
  const auto flags = std::make_shared<PlotFlags>();
  const auto panel_option = [flags](const char* name, const char* help, bool is_from_side) {
    return Option{.names = name,
                  .value = "NAME",
                  .help = help,
                  .take =
                      [flags, is_from_side](const std::string& title) {
                        flags->panels.push_back({title, is_from_side});
                      },
                  .is_repeated = true};
  };
  return {.name = "plot",
          .summary = "Draw the tracks in a trace, as SVG",
          .example = "throng plot trace.jsonl --panel wolf --side arrow -o tracks.svg",
          .options = {required(path_option("TRACE", "", "A file from `throng run --trace`",
                                           flags->trace)),
                      panel_option("--panel",
                                   "A panel of those whose key or archetype is NAME, or begins "
                                   "NAME-; may be repeated (default: all)",
                                   false),
                      panel_option("--side", "The same, seen from the side", true),
                      stream_option("-o,--output", "The file to write (default: stdout)",
                                    flags->output, "")},
          .run = [flags] { return plot(*flags); }};
}

}  // namespace throng::cli
