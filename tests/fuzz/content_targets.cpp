// Worlds, and the files that they name.

#include <fmt/core.h>

#include <array>
#include <regex>

#include "core/error.hpp"
#include "fuzz/props.hpp"
#include "fuzz/targets.hpp"
#include "mind/network.hpp"

namespace throng::fuzz {
namespace {

std::string example(const std::string& name) {
  return project_file("navdata/examples/" + name);
}

/// With its places moved into the yard, and its bodies of the one size that the yard is baked for.
std::string in_the_yard(const std::string& text) {
  static const std::regex place(
      R"((at|from|to): \[-?\d*(\d)(\.\d+)?, *[-.\d]+, *-?\d*(\d)(\.\d+)?\])");
  static const std::regex radius(R"(radius: (0\.[5-9]|[1-9]\.)\d*)");
  return std::regex_replace(std::regex_replace(text, place, "$1: [$2, 0, -$4]"), radius,
                            "radius: 0.4");
}

void take_world(std::string_view bytes) {
  static const sim::Package others =
      package_with({{"skills.csv", example("boss/skills.csv")},
                    {"weights.safetensors", example("imitation/weights.safetensors")}});
  sim::Package package = others;
  package.files[package.main] = bytes;
  play(std::move(package));
}

std::vector<std::string> world_seeds() {
  std::vector<std::string> seeds{
      in_the_yard(project_file("navdata/starter/world.yaml")),
      "map: level.obj\n" + project_file("tests/support/realm.yaml") +
          "spawns: [{archetype: bandit}, {archetype: forager}, {archetype: soldier, count: 3, "
          "squad: band/1}]\n"};
  for (const char* name : {"boss/world.yaml", "imitation/world.yaml", "villager/world.yaml",
                           "tactics/ambush.yaml", "tactics/landing.yaml", "leash/world.yaml"}) {
    seeds.push_back(in_the_yard(example(name)));
  }
  const sim::Package& busy = *skirmish().world.package;
  seeds.push_back(std::regex_replace(in_the_yard(busy.files.at(busy.main)),
                                     std::regex("navigation: visibility, "), ""));
  return seeds;
}

/// The first byte picks the kind of value that is wanted, and the rest is the expression.
void take_expression(std::string_view bytes) {
  constexpr std::array uses{"condition", "wait", "move_to", "chase"};
  if (bytes.empty()) {
    throw InputError("it is empty");
  }
  std::string quoted;
  for (const char letter : bytes.substr(1)) {
    quoted.append(letter == '\'' ? 2 : 1, letter);
  }
  sim::Package package = bare_package();
  package.files[package.main] = fmt::format(
      "map: level.obj\n"
      "factions: {{wild: {{hostile: players}}}}\n"
      "vars: {{night: false}}\n"
      "archetypes: {{hare: {{brain: hare, faction: wild}}}}\n"
      "spawns: [{{archetype: hare, count: 2, radius: 4, at: [0, 0, 0]}}]\n"
      "brains: {{hare: {{vars: {{n: 2, foe: nobody, rest: {{timer: 1}}}}, tree: {{{}: '{}'}}}}}}\n",
      uses[static_cast<unsigned char>(bytes[0]) % uses.size()], quoted);
  play(std::move(package));
}

std::vector<std::string> expression_seeds() {
  return {"0enemy.visible and not (hp_pct < 20 or world.night) || rest == 0",
          "0event.hit and allies_near(5) >= n",
          "1pow(ramp(enemy.distance, 40, 0), 1.5) + random_between(1, 2) / -n",
          "1logistic(event.hit.age, 3, -2) * influence_at(wild, home) - height_advantage(home)",
          "2home + [3, 0, n]",
          "3best(enemies where it.distance < 8, it.distance)",
          "3weakest(allies(9))"};
}

void take_tree(std::string_view bytes) {
  static const sim::Package others =
      package_with({{"world.yaml", example("guard/world-xml.yaml")},
                    {"garrison.yaml", in_the_yard(example("guard/garrison.yaml"))}});
  sim::Package package = others;
  package.files["guard.xml"] = bytes;
  play(std::move(package));
}

void take_skills(std::string_view bytes) {
  static const sim::Package others =
      package_with({{"world.yaml", in_the_yard(example("boss/world.yaml"))}});
  sim::Package package = others;
  package.files["skills.csv"] = bytes;
  play(std::move(package));
}

void take_weights(std::string_view bytes) {
  const mind::Network network(bytes, static_cast<mind::Activation>(bytes.size() % 3));
  std::vector<float> outputs(network.outputs());
  network.infer(std::vector<float>(network.inputs(), 1), outputs);
}

}  // namespace

std::vector<Target> content_targets() {
  return {{"world", take_world, world_seeds},
          {"expression", take_expression, expression_seeds},
          {"tree", take_tree, [] { return std::vector{example("guard/guard.xml")}; }},
          {"skills", take_skills, [] { return std::vector{example("boss/skills.csv")}; }},
          {"weights", take_weights,
           [] { return std::vector{example("imitation/weights.safetensors")}; }}};
}

}  // namespace throng::fuzz
