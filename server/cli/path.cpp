/// `throng path`: paths on a level, a navmesh or a world, as NPCs would find them.

#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/json_object.hpp"
#include "cli/loading.hpp"
#include "cli/output.hpp"

#include "cli/transform_options.hpp"
#include "content/files.hpp"
#include "core/error.hpp"
#include "nav/graphs/scenario_file.hpp"
#include "sim/path_answer.hpp"

namespace throng::cli {
namespace {

struct PathFlags {
  sim::ProbeRequest request;
  std::optional<Vec3> from;
  std::optional<Vec3> to;
  std::string queries;
  std::optional<bool> ends_are_corners;
  bool partial = false;
  unsigned threads = 0;
  bool json = false;
};

Vec3 parse_point(std::string_view text) {
  const std::size_t first = text.find(',');
  const std::size_t last = text.rfind(',');
  if (std::count(text.begin(), text.end(), ',') != 2) {
    throw InputError(fmt::format("'{}' is not a point; write X,Y,Z, such as 10,0,-2.5", text));
  }
  const auto coordinate = [](std::string_view part) {
    part.remove_prefix(std::min(part.find_first_not_of(' '), part.size()));
    return parse_number(part, -max_coordinate_m, max_coordinate_m);
  };
  return {coordinate(text.substr(0, first)), coordinate(text.substr(first + 1, last - first - 1)),
          coordinate(text.substr(last + 1))};
}

std::string_view link_name(const nav::Mesh& mesh, const nav::Turn& turn) {
  return turn.passage == nav::Passage::none
             ? ""
             : nav::link_kind_names[raw(mesh.link(turn.passage).kind)];
}

JsonObject to_json(const nav::Mesh& mesh, const sim::PathAnswer& answer) {
  std::vector<Vec3> points;
  std::vector<JsonObject> links;
  for (const nav::Turn& turn : answer.path.turns) {
    if (turn.passage != nav::Passage::none) {
      links.push_back(
          JsonObject().text("kind", link_name(mesh, turn)).count("from", points.size()));
    }
    points.push_back(turn.point);
  }
  JsonObject line;
  line.text("status", answer.status)
      .number("length", static_cast<float>(answer.path.length_m))
      .points("points", points)
      .objects("links", links);
  return answer.sight ? line.flag("sight", *answer.sight) : line;
}

std::string summarise(const sim::PathAnswer& answer) {
  return answer.path.turns.empty() ? std::string(answer.status)
                                   : fmt::format("{}: {:.3f} m, {} points", answer.status,
                                                 answer.path.length_m, answer.path.turns.size());
}

std::string to_text(const nav::Mesh& mesh, const sim::PathAnswer& answer) {
  std::string text = summarise(answer);
  text += !answer.sight   ? "\n"
          : *answer.sight ? "; the ends are in sight\n"
                          : "; the ends are out of sight\n";
  for (const nav::Turn& turn : answer.path.turns) {
    const std::string_view link = link_name(mesh, turn);
    text += fmt::format("  {:.2f},{:.2f},{:.2f}{}{}\n", turn.point.x, turn.point.y, turn.point.z,
                        link.empty() ? "" : "  then by ", link);
  }
  return text;
}

void answer_rows(const PathFlags& flags, const sim::Probe& probe,
                 std::span<const nav::ScenarioRow> rows, sim::PathAnswerer& answerer) {
  for (const nav::ScenarioRow& row : rows) {
    if (probe.cells &&
        (row.map_width != probe.cells->width || row.map_height != probe.cells->height)) {
      throw InputError(
          fmt::format("{}:{}: this row is for a map of {} by {} cells, and {} has {} by {}",
                      flags.queries, row.line, row.map_width, row.map_height, flags.request.path,
                      probe.cells->width, probe.cells->height));
    }
  }
  const float cell_m = probe.cells ? probe.cells->cell_m : 1;
  const float inset =
      flags.ends_are_corners.value_or(probe.on == nav::Representation::visibility) ? 0 : 0.5F;
  const auto point_of = [&](nav::Cell cell) {
    return Vec3{static_cast<float>(cell.x) + inset, 0, static_cast<float>(cell.z) + inset} * cell_m;
  };
  for (const nav::ScenarioRow& row : rows) {
    const sim::PathAnswer answer = answerer.answer(point_of(row.start), point_of(row.goal));
    print(
        flags.json
            ? to_json(probe.atlas->mesh({}), answer).number("published", row.length * cell_m).line()
            : fmt::format("{}; published {:.3f} m\n", summarise(answer), row.length * cell_m));
  }
}

ExitCode find_paths(const PathFlags& flags) {
  if (flags.queries.empty() ? !(flags.from && flags.to) || flags.ends_are_corners
                            : flags.from || flags.to) {
    throw InputError("give either --from and --to, or --queries; --ends goes with --queries");
  }
  const auto rows = flags.queries.empty()
                        ? std::vector<nav::ScenarioRow>()
                        : nav::parse_scenarios(flags.queries, content::read_file(flags.queries));
  if (!flags.queries.empty() && rows.empty()) {
    throw InputError(flags.queries + ": the file has no queries");
  }
  const sim::Probe probe = load_probe_for_user(flags.request, flags.threads);
  nav::PathFinder finder;
  sim::PathAnswerer answerer(probe, flags.partial, finder);
  if (flags.queries.empty()) {
    const sim::PathAnswer answer = answerer.answer(*flags.from, *flags.to);
    print(flags.json ? to_json(probe.atlas->mesh({}), answer).line()
                     : to_text(probe.atlas->mesh({}), answer));
  }
  answer_rows(flags, probe, rows, answerer);
  return ExitCode::done;
}

}  // namespace

Command path_command() {
  const auto flags = std::make_shared<PathFlags>();
  sim::ProbeRequest& request = flags->request;
  std::vector<Option> options{
      required(path_option("MAP", "", "A level, a navmesh or a world", request.path)),
      {"--from", "X,Y,Z", "The start; Y only picks the floor",
       [flags](const std::string& text) { flags->from = parse_point(text); }},
      {"--to", "X,Y,Z", "The goal",
       [flags](const std::string& text) { flags->to = parse_point(text); }},
      path_option("--queries", "FILE", "A Moving AI .scen file, in place of --from and --to",
                  flags->queries),
      {"--ends", "centres|corners",
       "Where in its cell a query's end is (default: corners on visibility, else centres)",
       [flags](const std::string& text) {
         flags->ends_are_corners =
             parse_choice(text, std::array<std::string_view, 2>{"centres", "corners"}) == 1;
       }},
      {"--on", "navmesh|grid|visibility|waypoints",
       "What to search (default: the archetype's, or navmesh)",
       [flags](const std::string& text) {
         flags->request.on =
             static_cast<nav::Representation>(parse_choice(text, nav::representation_names));
       }},
      path_option("--archetype", "NAME",
                  "Take a world's archetype's radius, costs and representation", request.archetype),
      {"--radius", "NUMBER", "The body's (default: 0.4; on a .map 0; on a navmesh its smallest)",
       [flags](const std::string& text) { flags->request.radius_m = parse_number(text, 0, 20); }},
      {"--grid-cell", "NUMBER", "The width of a grid's cells (default: the world's, or 1)",
       [flags](const std::string& text) {
         flags->request.grid_cell_m = parse_number(text, 0.05F, 100);
       }},
      switch_option("--partial", "For a goal that is out of reach, go as near as can be",
                    flags->partial)};
  add_transform_options(options, request.transform);
  options.push_back(threads_option(flags->threads));
  options.push_back(json_option(flags->json));
  return {.name = "path",
          .summary = "Find paths on a level, a navmesh or a world",
          .example = "throng path town.obj --from 0,0,0 --to 240,0,-96",
          .options = std::move(options),
          .run = [flags] { return find_paths(*flags); }};
}

}  // namespace throng::cli
