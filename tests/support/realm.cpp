#include "support/realm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "nav/mesh/query.hpp"
#include "sim/load.hpp"
#include "support/folders.hpp"

namespace throng::test {
namespace {

constexpr float block_m = 24;
/// This far from the middle of a street, one passes between its crates and its buildings.
constexpr float kerb_m = 1.6F;
/// Buildings included. It leaves each about the 20 m² of the sparse crowd benchmark.
constexpr float ground_each_m2 = 31;
constexpr float player_speed_mps = 3;
constexpr std::uint64_t pull_period = 50;
/// A two-hundredth of any more would be out of a threat list's range.
constexpr int npcs_per_pull = 100000;

RandomStream draws_for(int number, std::uint32_t use) {
  return {1, EntityId{static_cast<std::uint64_t>(number)}, Tick{}, Purpose::test, use};
}

/// Beside a crossing that is at least two blocks from the edge.
Vec2 draw_corner(float size_m, RandomStream& random) {
  const float blocks = std::floor(size_m / 2 / block_m) - 2;
  const auto draw = [&] { return std::round(random.between(-blocks, blocks)) * block_m + kerb_m; };
  return {draw(), draw()};
}

std::string spawns_for(int npcs, float size_m) {
  constexpr int group = 5;
  std::string text = "spawns:\n";
  for (const auto& [archetype, percent] :
       {std::pair{"beast", 30}, {"grazer", 20}, {"bandit", 30}, {"forager", 5}}) {
    text += fmt::format("  - {{archetype: {}, count: {}, respawn: 10}}\n", archetype,
                        npcs / 100 * percent);
  }
  for (int number = 0; number < npcs / 10 / group; ++number) {
    RandomStream random = draws_for(number, 1);
    const Vec2 from = draw_corner(size_m, random);
    const Vec2 to = from + Vec2{block_m, block_m};
    text += fmt::format(
        "  - {{archetype: sentry, count: {4}, at: [{0}, 8, {1}], radius: 20, respawn: 10, "
        "route: [[{2}, 8, {1}], [{2}, 8, {3}], [{0}, 8, {3}], [{0}, 8, {1}]]}}\n",
        from.x, from.z, to.x, to.z, group);
  }
  for (int number = 0; number < npcs / 20 / group; ++number) {
    RandomStream random = draws_for(number, 2);
    const Vec2 at = draw_corner(size_m, random);
    text += fmt::format(
        "  - {{archetype: soldier, count: {}, squad: band/{}, at: [{}, 8, {}], radius: 4, "
        "respawn: 10}}\n",
        group, number, at.x, at.z);
  }
  return text;
}

sim::Command blow(EntityId source, EntityId target, float amount) {
  return {sim::Damage{.source = sim::EntityRef{source}, .target = {target}, .amount = amount}};
}

}  // namespace

Realm::Realm(int npcs)
    : npcs_(npcs),
      players_(npcs / 100),
      size_m_(std::round(std::sqrt(ground_each_m2 * static_cast<float>(npcs)))) {
  const ScratchFolder folder;
  const std::string text =
      fmt::format("include: ['{}']\nmap: {{generate: {{kind: hills, size: {}}}}}\n{}",
                  source_path("tests/support/realm.yaml"), size_m_, spawns_for(npcs, size_m_));
  content_ = sim::load_world(folder.write("realm.yaml", text),
                             {.cache_folder = sim::default_cache_folder()})
                 .content;
}

/// Each goes up and down the whole length of a street.
Vec3 Realm::place_of(int player, Tick tick) const {
  RandomStream random = draws_for(player, 3);
  const float street = draw_corner(size_m_, random).x;
  const float length_m = size_m_ - block_m;
  const float walked_m =
      random.between(0, 2 * length_m) +
      player_speed_mps * static_cast<float>(raw(tick)) / static_cast<float>(content_->tick_rate);
  const float along = std::abs(std::fmod(walked_m, 2 * length_m) - length_m) - length_m / 2;
  const nav::Mesh& mesh = content_->atlas->mesh({});
  return nav::Query(mesh)
      .nearest(player % 2 == 0 ? Vec3{street, 8, along} : Vec3{along, 8, street}, {3, 20},
               mesh.largest_island())
      .value()
      .point;
}

void Realm::add_blows(const sim::View& view, std::vector<sim::Command>& commands) const {
  const Entities& entities = view.entities;
  std::set<EntityId> struck;
  for (Row row = 0; row < entities.rows(); ++row) {
    const EntityId player = entities.target[row];
    if (entities.has(row, flag::engaged) && entities.kind[row] == EntityKind::npc &&
        player != EntityId::none && (raw(player) + raw(view.tick)) % content_->tick_rate == 0 &&
        struck.insert(player).second) {
      commands.push_back(blow(player, entities.id[row], 25));
    }
  }
}

void Realm::add_mass_pull(const sim::View& view, int player,
                          std::vector<sim::Command>& commands) const {
  const Entities& entities = view.entities;
  const Vec3 place = place_of(player, view.tick);
  std::vector<std::pair<float, EntityId>> near;
  for (Row row = 0; row < entities.rows(); ++row) {
    if (entities.kind[row] == EntityKind::npc) {
      near.emplace_back(distance(entities.position[row], place), entities.id[row]);
    }
  }
  const int count = std::min(npcs_, npcs_per_pull) / 200;
  std::partial_sort(near.begin(), near.begin() + count, near.end());
  for (const auto& [away_m, id] : std::span(near).first(count)) {
    commands.push_back({sim::Damage{
        .source = sim::EntityRef{.key = std::to_string(player)}, .target = {id}, .amount = 1}});
  }
}

std::vector<sim::Command> Realm::commands(const sim::View& view) const {
  std::vector<sim::Command> commands;
  commands.reserve(2 * static_cast<std::size_t>(players_));
  for (int player = 0; player < players_; ++player) {
    commands.push_back({sim::SetActor{.actor = {.key = std::to_string(player)},
                                      .position = place_of(player, view.tick + 1)}});
  }
  add_blows(view, commands);
  const std::uint64_t pulls = (npcs_ - 1) / npcs_per_pull + 1;
  for (std::uint64_t pull = 0; raw(view.tick) % pull_period == pull_period - 1 && pull < pulls;
       ++pull) {
    add_mass_pull(view, static_cast<int>((raw(view.tick) / pull_period * pulls + pull) % players_),
                  commands);
  }
  return commands;
}

Census Realm::census(const sim::View& view) const {
  const Entities& entities = view.entities;
  const double each = 1.0 / view.npcs;
  Census census{.awake = 1 - view.asleep * each};
  for (Row row = 0; row < entities.rows(); ++row) {
    if (entities.kind[row] != EntityKind::npc) {
      continue;
    }
    const std::string& name = content_->names->archetypes[raw(entities.archetype[row])];
    (name == "bandit"    ? census.trees
     : name == "forager" ? census.planners
     : name == "soldier" ? census.in_squads
                         : census.machines) += each;
    census.moving += length(entities.velocity[row]) > 0.1F ? each : 0;
    census.fighting += entities.has(row, flag::engaged) ? each : 0;
  }
  return census;
}

}  // namespace throng::test
