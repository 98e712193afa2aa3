/// `throng check`: loads a world as a server would, and says what is in it or wrong with it.

#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/json_object.hpp"
#include "cli/loading.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "sim/documents.hpp"
#include "sim/simulation.hpp"

namespace throng::cli {
namespace {

struct CheckFlags {
  std::string world;
  unsigned threads = 0;
  bool json = false;
};

std::string format_json(const sim::ContentSummary& summary) {
  return JsonObject()
      .flag("ok", true)
      .count("archetypes", summary.archetypes)
      .count("brains", summary.brains)
      .count("factions", summary.factions)
      .count("spawned", summary.spawned)
      .count("polygons", summary.polygons)
      .object("bounds",
              JsonObject().point("low", summary.bounds.low).point("high", summary.bounds.high))
      .count("tick_rate", summary.tick_rate)
      .count("seed", summary.seed)
      .texts("warnings", summary.warnings)
      .line();
}

std::string format_text(const std::string& path, const sim::ContentSummary& summary) {
  return fmt::format(
      "{}: ok; warnings: {}\n"
      "  archetypes: {}; brains: {}; factions: {}; entities at the start: {}\n"
      "  {} polygons over {:.0f} by {:.0f} m; {} Hz; seed {}\n",
      path, summary.warnings.size(), summary.archetypes, summary.brains, summary.factions,
      summary.spawned, summary.polygons, summary.bounds.size().x, summary.bounds.size().z,
      summary.tick_rate, summary.seed);
}

/// The faults are listed one a line.
std::string format_faults(std::string_view list) {
  std::vector<std::string> faults;
  while (!list.empty()) {
    const std::string& fault = faults.emplace_back(list.substr(0, list.find('\n')));
    list.remove_prefix(std::min(list.size(), fault.size() + 1));
  }
  return JsonObject().flag("ok", false).texts("errors", faults).line();
}

ExitCode check(const CheckFlags& flags) {
  try {
    if (sim::is_tree_file(flags.world)) {
      const sim::ContentSummary summary = load_brains_for_user(flags.world).summary;
      print(flags.json
                ? format_json(summary)
                : fmt::format("{}: ok; warnings: {}\n", flags.world, summary.warnings.size()));
      return ExitCode::done;
    }
    const sim::LoadedWorld world = load_for_user(flags.world, flags.threads);
    // Whatever passes must start, so start it.
    const sim::Simulation simulation(world.content, {});
    print(flags.json ? format_json(world.summary) : format_text(flags.world, world.summary));
  } catch (const InputError& error) {
    if (flags.json) {
      print(format_faults(error.what()));
    }
    throw;
  }
  return ExitCode::done;
}

}  // namespace

Command check_command() {
  const auto flags = std::make_shared<CheckFlags>();
  return {
      .name = "check",
      .summary = "Find the errors in a world file",
      .example = "throng check world.yaml",
      .options = {required(path_option("WORLD", "", "The world file, or a file of behaviour trees",
                                       flags->world)),
                  threads_option(flags->threads), json_option(flags->json)},
      .run = [flags] { return check(*flags); }};
}

}  // namespace throng::cli
