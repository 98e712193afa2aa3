#include <set>

#include "core/error.hpp"
#include "core/random.hpp"
#include "replay/rejoin.hpp"
#include "sim/busy_world.hpp"
#include "sim/content.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

TableImage& table_of(sim::Keyframe& keyframe, const std::string& name) {
  StateImage& tables = keyframe.worlds[0].tables;
  return *std::find_if(tables.begin(), tables.end(),
                       [&](const TableImage& table) { return table.name == name; });
}

void advance(replay::RejoiningSimulation& simulation, std::uint64_t last_tick) {
  for (std::uint64_t tick = raw(simulation.original().report().tick) + 1; tick <= last_tick;
       ++tick) {
    simulation.step(busy_commands(tick));
  }
}

}  // namespace

TEST_CASE("the busy world can be rejoined every few ticks, with rows in every table") {
  replay::RejoiningSimulation simulation(busy_world().content);
  std::set<std::string> filled;
  const auto rejoin_until = [&](replay::RejoiningSimulation& running, std::uint64_t last_tick) {
    for (std::uint64_t tick = 1; tick <= last_tick; tick += 13) {
      advance(running, tick);
      const sim::Keyframe keyframe = running.original().capture();
      running.rejoin(keyframe);
      for (const TableImage& table : keyframe.worlds[0].tables) {
        if (table.rows > 0) {
          filled.insert(table.name);
        }
      }
    }
  };
  rejoin_until(simulation, 400);

  // The tables of the border have rows only in a zone that has a neighbour.
  const auto halves = load_text(busy_world().content->package->files.at("world.yaml") +
                                "zones: {areas: {a: {max_x: 0}, b: {min_x: 0}}, mirror: 12}\n")
                          .content;
  replay::RejoiningSimulation zone(halves, {.zone = "a"});
  zone.step(std::vector<sim::Command>{{sim::ZoneStatus{"b", true, halves->source_key}}});
  rejoin_until(zone, 60);

  for (const sim::TableHash& each : simulation.original().report().worlds[0].table_hashes) {
    CAPTURE(each.table);
    CHECK(filled.contains(std::string(each.table)));
  }
}

TEST_CASE("the rejoin test fails when a keyframe lacks a field") {
  replay::RejoiningSimulation simulation(busy_world().content);
  advance(simulation, 30);
  sim::Keyframe keyframe = simulation.original().capture();
  std::erase_if(table_of(keyframe, "minds").fields,
                [](const FieldImage& field) { return field.name == "wake_at"; });
  simulation.rejoin(keyframe);
  CHECK_THROWS_WITH(advance(simulation, 31), contains("the rejoined twin parted at tick 31"));
}

TEST_CASE("a keyframe from before a table existed still loads") {
  const sim::LoadedWorld world = busy_world();
  sim::Keyframe keyframe = sim::Simulation(world.content, {}).capture();
  const sim::Keyframe whole = keyframe;
  std::erase_if(keyframe.worlds[0].tables,
                [](const TableImage& table) { return table.name == "tracks"; });
  CHECK(sim::Simulation(world.content, {}, keyframe).capture() == whole);
}

TEST_CASE("a keyframe with changed bytes is refused, or else is safe to step") {
  const sim::LoadedWorld world = busy_world();
  replay::RejoiningSimulation simulation(world.content);
  advance(simulation, 52);
  const sim::Keyframe whole = simulation.original().capture();
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  int refused = 0;
  for (std::size_t table = 0; table < whole.worlds[0].tables.size(); ++table) {
    for (std::size_t field = 0; field < whole.worlds[0].tables[table].fields.size() * 3; ++field) {
      sim::Keyframe damaged = whole;
      std::string& bytes = damaged.worlds[0].tables[table].fields[field / 3].bytes;
      for (int hits = field % 3 == 0 ? 300 : 2; hits > 0 && !bytes.empty(); --hits) {
        bytes[random.below(static_cast<std::uint32_t>(bytes.size()))] =
            static_cast<char>(random.below(256));
      }
      try {
        sim::Simulation restored(world.content, {}, damaged);
        restored.step(busy_commands(53));
        restored.step(busy_commands(54));
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  CHECK(refused > 50);
}

}  // namespace throng::test
