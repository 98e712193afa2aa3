#include <cmath>

#include "e2e/program.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

/// A wall with one way round it, a cell that is walled in, and a pair of diagonal blocks.
constexpr std::string_view grid_text =
    "type octile\nheight 6\nwidth 8\nmap\n"
    "...@..@.\n"
    "...@..@@\n"
    "...@....\n"
    "...@....\n"
    "........\n"
    "........\n";

std::vector<Json> answer_all(const std::string& map, const std::string& queries,
                             const Arguments& more) {
  Arguments arguments{"path", map, "--queries", queries, "--json"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  const Outcome outcome = run_throng(arguments);
  REQUIRE(outcome.code == 0);
  return json_lines(outcome.out);
}

}  // namespace

TEST_CASE("path answers on each representation of a grid") {
  const ScratchFolder folder;
  const std::string map = folder.write("a.map", grid_text);
  const auto ask = [&](const std::string& on, const std::string& to) {
    return run_for_json({"path", map, "--on", on, "--from", "1.5,0,0.5", "--to", to});
  };
  CHECK(ask("grid", "5.5,0,0.5").number("length") == Approx(8 + 2 * std::sqrt(2)));
  for (const std::string on : {"navmesh", "visibility"}) {
    const Json answer = ask(on, "5.5,0,0.5");
    CHECK(answer.names() == "status length points links sight");
    CHECK(answer.text("status") == "complete");
    CHECK(answer.number("length") == Approx(1 + 2 * std::hypot(1.5, 3.5)));
    CHECK(answer.number("points/1/2") == 4);
    CHECK_FALSE(answer.flag("sight"));
  }
  for (const std::string on : {"navmesh", "grid", "visibility"}) {
    CHECK(ask(on, "7.5,0,0.5").text("status") == "unreachable");
    CHECK(ask(on, "3.5,0,0.5").text("status") == "off_mesh");
    CHECK(ask(on, "-50,0,0").text("status") == "off_mesh");
    CHECK(ask(on, "1.5,0,5.5").flag("sight"));
  }
  const Json partial =
      run_for_json({"path", map, "--from", "1,0,1", "--to", "7.5,0,0.5", "--partial"});
  CHECK(partial.text("status") == "partial");
  CHECK(partial.number("length") > 8);
}

TEST_CASE("path takes a world's doors, links and waypoints, and an archetype's size and costs") {
  const ScratchFolder folder;
  folder.write("a.map", grid_text);
  const std::string world = folder.write("w.yaml", R"(
map: {file: a.map, scale: 4}
doors: {gate: {at: [14, 0, 20], size: [1, 3, 4]}}
links: [{kind: ladder, from: [10, 0, 2], to: [18, 0, 2], cost: 1}]
waypoints: {a: {at: [6, 0, 23], to: b}, b: {at: [22, 0, 23]}}
archetypes: {man: {}, dog: {costs: {ladder: banned}}, ogre: {radius: 1.5, costs: {ladder: banned}}}
)");
  const auto ask = [&](const std::string& flag, const std::string& value) {
    return run_for_json({"path", world, "--from", "6,0,2", "--to", "22,0,2", flag, value});
  };
  CHECK(ask("--archetype", "man").number("length") == Approx(16));
  CHECK(ask("--archetype", "man").text("links/0/kind") == "ladder");
  CHECK(ask("--archetype", "dog").number("length") ==
        Approx(2 * std::hypot(5.6, 14.4) + 4.8).margin(0.2));
  CHECK(ask("--archetype", "ogre").text("status") == "unreachable");
  CHECK(ask("--on", "waypoints").number("length") == Approx(21 + 16 + 21).margin(0.1));
}

TEST_CASE("path refuses a question that it cannot answer, and says why") {
  const ScratchFolder folder;
  const std::string map = folder.write("a.map", grid_text);
  const auto refusal = [&](Arguments arguments) {
    arguments.insert(arguments.begin(), {"path", map});
    const Outcome outcome = run_throng(arguments);
    CHECK(outcome.code == 2);
    return outcome.err;
  };
  CHECK_THAT(refusal({"--from", "1,0,1"}), contains("either --from and --to, or --queries"));
  CHECK_THAT(refusal({"--queries", folder.write("empty.scen", "")}), contains("has no queries"));
  CHECK_THAT(refusal({"--from", "1,1", "--to", "1,0,1"}), contains("write X,Y,Z"));
  CHECK_THAT(refusal({"--from", "1,nan,1", "--to", "1,0,1"}), contains("nan"));
  CHECK_THAT(refusal({"--from", "1,0,1", "--to", "1,0,1", "--on", "waypoints"}),
             contains("has no waypoints"));
  CHECK_THAT(refusal({"--queries",
                      folder.write("q.scen", "version 1\n0\tb.map\t9\t9\t1\t1\t2\t2\t1.4\n")}),
             contains("q.scen:2: this row is for a map of 9 by 9"));
}

TEST_CASE("path gives the published lengths of a game's grid, and the Euclidean ones") {
  const auto folder = public_data("grids/");
  if (!folder) {
    return;
  }
  int off_mesh = 0;
  for (const Json& row :
       answer_all(*folder + "icecrown.map", *folder + "icecrown.map.scen", {"--on", "grid"})) {
    if (row.text("status") == "off_mesh") {
      ++off_mesh;
    } else {
      REQUIRE(row.number("length") == Approx(row.number("published")).margin(0.01).epsilon(0));
    }
  }
  CHECK(off_mesh == 3);

  const std::string cape = *folder + "AcrosstheCape";
  const auto exact = answer_all(cape + ".map", cape + ".anyangle.scen", {"--on", "visibility"});
  const auto on_mesh = answer_all(cape + ".map", cape + ".anyangle.scen", {"--ends", "corners"});
  REQUIRE(exact.size() == 201);
  double excess = 0;
  for (std::size_t row = 0; row < exact.size(); ++row) {
    const double published = exact[row].number("published");
    REQUIRE(exact[row].number("length") == Approx(published).margin(0.01).epsilon(0));
    REQUIRE(on_mesh.at(row).number("length") > published - 0.01);
    excess += (on_mesh[row].number("length") / published - 1) / 201;
  }
  CHECK(excess < 0.02);
}

}  // namespace throng::test
