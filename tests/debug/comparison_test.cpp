// `diff` on runs with one planted change.

#include "debug/comparison.hpp"

#include "debug/case.hpp"

namespace throng::test {
namespace {

constexpr const char* herd_world = R"(
vars: {omen: 0}
archetypes: {cow: {brain: roamer}, bull: {hp: 100, brain: bull}}
brains: {bull: {vars: {age_days: 1, luck: 0}, tree: stand}}
spawns:
  - {archetype: cow, count: 70, at: [0, 0, 0], radius: 10}
  - {archetype: bull, key: ferd, at: [18, 0, 18]}
)";

/// The same run as `log`, but that its state is changed between two ticks, as a fault would.
std::string record_with_fault(Case& log, Tick after, const std::string& table,
                              const std::string& field, Row row, float value) {
  std::string path = log.folder.path("faulty.log");
  log.playback->seek(Tick{0});
  sim::Simulation simulation = log.playback->branch();
  replay::Recorder recorder(replay::File(path, replay::File::Access::replace),
                            replay::make_header(simulation, 20, 1), simulation, 50);
  while (simulation.report().tick < log.archive->last_tick()) {
    if (simulation.report().tick == after) {
      sim::Keyframe state = simulation.capture();
      for (TableImage& image : state.worlds[0].tables) {
        for (FieldImage& column : image.fields) {
          if (image.name == table && column.name == field) {
            std::memcpy(&column.bytes[row * sizeof value], &value, sizeof value);
          }
        }
      }
      simulation = sim::Simulation(simulation.content(), {}, state);
    }
    recorder.step(simulation, {});
  }
  recorder.close(simulation);
  return path;
}

}  // namespace

TEST_CASE("a diff names the one field that one input changed, with its entity and both values") {
  const auto [command, in_table, field, name, variable] =
      GENERATE(table<std::string, std::string, std::string, std::string, std::string>(
          {{R"("setVariable": {"npc": {"key": "ferd"}, "name": "luck", "number": )", "memory",
            "word", "ferd", "luck"},
           {R"("setVariable": {"name": "omen", "number": )", "memory", "word", "", "world.omen"},
           {R"("setHealth": {"target": {"key": "ferd"}, "hp": )", "entities", "hp", "ferd", ""}}));
  const Case one(herd_world, R"({"tick": 73, )" + command + "41}}", 120);
  const Case other(herd_world, R"({"tick": 73, )" + command + "42.5}}", 100);
  const debug::Comparison result = debug::compare(*one.archive, *other.archive, {});
  CHECK(result.parting == Tick{73});
  CHECK(result.inputs_tick == Tick{73});
  CHECK(result.files.empty());
  REQUIRE(result.changes.size() == 1);
  const debug::Change& change = result.changes[0];
  CHECK(change.difference.table == in_table);
  CHECK(change.difference.field == field);
  CHECK(change.name == name);
  CHECK(change.variable == variable);
  CHECK(change.difference.left == "41");
  CHECK(change.difference.right == "42.5");
  CHECK_FALSE(debug::compare(*one.archive, *one.archive, {}).parting);
}

TEST_CASE("entities are matched by id where their rows differ") {
  // Where NPCs can sleep, rows go by place.
  const auto world = [](const std::string& place) {
    return R"(
activity: {}
archetypes: {rock: {}}
spawns:
  - {archetype: rock, key: still, at: [-10, 0, -10]}
  - {archetype: rock, key: other, at: [-10, 0, 10]}
  - {archetype: rock, key: moved, at: )" +
           place + "}\n";
  };
  const Case one(world("[-18, 0, -18]"), "", 1);
  const Case other(world("[18, 0, 18]"), "", 1);
  const debug::Comparison result = debug::compare(*one.archive, *other.archive, {});
  const auto position =
      std::find_if(result.changes.begin(), result.changes.end(),
                   [](const auto& change) { return change.difference.field == "position"; });
  REQUIRE(position != result.changes.end());
  CHECK(position->name == "moved");
  CHECK(position->difference.right.starts_with("[18, "));
  CHECK(result.files == std::vector<std::string>{"world.yaml"});
}

TEST_CASE("a change that no input explains is named at the next keyframe") {
  Case log(herd_world, "", 120);
  const replay::Archive faulty(record_with_fault(log, Tick{61}, "entities", "hp", 70, 99));
  const debug::Comparison result = debug::compare(*log.archive, faulty, {});
  CHECK(result.parting == Tick{62});
  CHECK(result.changes_tick == Tick{100});
  CHECK_FALSE(result.inputs_tick);
  REQUIRE(result.changes.size() == 1);
  CHECK(result.changes[0].name == "ferd");
  CHECK(describe(result.changes[0].difference) == "entities.hp, row 70: 100 against 99");
}

}  // namespace throng::test
