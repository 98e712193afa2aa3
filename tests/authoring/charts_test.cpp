#include "authoring/brain_chart.hpp"
#include "sim/busy_world.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

#include <set>

namespace throng::test {
namespace {

using authoring::Chart;

/// Each as "FROM > TO: LABEL", by the first lines of its boxes and the last of its own.
std::set<std::string> arrows_of(const Chart& chart) {
  const auto first = [&](std::size_t box) {
    return chart.boxes[box].lines.empty() ? "" : chart.boxes[box].lines.front();
  };
  std::set<std::string> arrows;
  for (const authoring::Arrow& arrow : chart.arrows) {
    arrows.insert(first(arrow.from) + " > " + first(arrow.to) + ": " +
                  (arrow.lines.empty() ? "" : arrow.lines.back()));
  }
  return arrows;
}

Chart chart_of_text(const std::string& text) {
  return authoring::chart_of_world(*load_text(text, yard(20, 20)).content);
}

}  // namespace

TEST_CASE("a machine is drawn with an arrow for each destination, and its chance") {
  CHECK(arrows_of(chart_of_text(R"(
brains:
  bear:
    states:
      roam: {transitions: [{when: enemy, to: {fight: 3, run: 1}}]}
      fight: {transitions: [{on: hit, to: run}]}
      run: {}
)")) == std::set<std::string>{" > roam: ", "roam > fight: 75%", "roam > run: 25%",
                              "fight > run: on hit"});
}

TEST_CASE("a tree is drawn with its children in order") {
  CHECK(arrows_of(chart_of_text("brains: {b: {tree: {selector: [flee, {invert: stand}]}}}")) ==
        std::set<std::string>{"selector > flee: 1", "selector > invert: 2", "invert > stand: "});
}

TEST_CASE("every kind of brain is drawn, with no box left unconnected") {
  const Chart chart = authoring::chart_of_world(*busy_world().content);
  std::set<std::size_t> connected;
  for (const authoring::Arrow& arrow : chart.arrows) {
    connected.insert({arrow.from, arrow.to});
  }
  CHECK(connected.size() == chart.boxes.size());
  CHECK_THAT(to_mermaid(chart), contains("goal: eat") && contains("loaf") && contains("prowl") &&
                                    contains("brain: roamer"));
}

TEST_CASE("text that means something to Mermaid or Graphviz is escaped") {
  const Chart chart = chart_of_text(R"(brains: {b: {tree: {emit: {event: e, text: '"<b>&\'}}}})");
  CHECK_THAT(to_dot(chart), contains(R"(\"<b>&amp;\\)"));
  CHECK_THAT(to_mermaid(chart), !contains("\"<b>") && contains("#60;b"));
}

TEST_CASE("a brain is found by its own name or its archetype's, or else the nearest is offered") {
  const sim::LoadedWorld world = busy_world();
  CHECK(to_dot(authoring::chart_of_brain(*world.content, "deer")) ==
        to_dot(authoring::chart_of_brain(*world.content, "prey")));
  CHECK_THROWS_WITH(authoring::chart_of_brain(*world.content, "huntr"), contains("'hunter'"));
}

}  // namespace throng::test
