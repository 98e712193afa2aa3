#include "fuzz/props.hpp"

#include <regex>

#include "content/embedded.hpp"
#include "content/files.hpp"
#include "replay/rejoin.hpp"
#include "sim/busy_world.hpp"
#include "sim/documents.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::fuzz {

std::string project_file(std::string_view name) {
  return content::read_file(test::source_path(name));
}

const sim::Package& bare_package() {
  static const sim::Package package = [] {
    sim::Package made = *test::load_text(
                             "archetypes: {hare: {brain: roamer}}\n"
                             "spawns: [{archetype: hare, count: 3}]",
                             test::yard(40, 40, {{{0, 5}, 10, 1}}))
                             .package;
    std::string& stock = made.files.at(std::string(sim::stock_brains_name));
    stock.replace(0, stock.find("\nskills:"),
                  "brains: {idle: {tree: stand}, roamer: {tree: wander}}");
    return made;
  }();
  return package;
}

sim::Package package_with(std::map<std::string, std::string> files) {
  files.emplace(sim::stock_brains_name, content::embedded_file("stock/brains.yaml").value());
  return {"world.yaml", std::move(files), bare_package().map};
}

void play(sim::Package package) {
  constexpr std::size_t most_npcs = 100;
  constexpr int ticks = 8;
  const sim::LoadedWorld world = sim::load_package(std::move(package));
  if (world.summary.spawned > most_npcs) {
    return;
  }
  replay::RejoiningSimulation simulation(world.content);
  const sim::EntityRef player{.key = "player"};
  simulation.step(std::vector<sim::Command>{{sim::SetActor{.actor = player, .position = Vec3{}}},
                                            {sim::Damage{player, {EntityId{1}}, 1}}});
  for (int tick = 1; tick < ticks; ++tick) {
    simulation.step();
  }
}

const Skirmish& skirmish() {
  static const Skirmish made = [] {
    constexpr std::uint64_t ticks = 61;
    sim::Package package = *test::busy_world().package;
    std::string& text = package.files.at(package.main);
    text = std::regex_replace(text, std::regex("count: [0-9]+"), "count: 3");
    text = std::regex_replace(text, std::regex("cap: [0-9]+"), "cap: 4");
    text = std::regex_replace(text, std::regex("radius: [234]0"), "radius: 12");
    // Each simulation cuts the ground into cells anew.
    text = std::regex_replace(text, std::regex("tactics: \\{"), "tactics: {cell: 16, ");
    const sim::LoadedWorld world = sim::load_package(std::move(package));
    sim::Simulation simulation(world.content, {});
    for (std::uint64_t tick = 1; tick <= ticks; ++tick) {
      simulation.step(skirmish_commands(tick));
    }
    return Skirmish{world, simulation.capture()};
  }();
  return made;
}

std::vector<sim::Command> skirmish_commands(std::uint64_t tick) {
  constexpr std::uint32_t npcs = 52;
  std::vector<sim::Command> commands = test::busy_commands(tick, npcs);
  // A rebuild of the mesh would take most of a fuzzer's time.
  std::erase_if(commands, [](const sim::Command& command) {
    return std::holds_alternative<sim::SetDoor>(command.action) ||
           std::holds_alternative<sim::SetObstacle>(command.action);
  });
  return commands;
}

}  // namespace throng::fuzz
