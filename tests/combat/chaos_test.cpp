#include <fmt/core.h>

#include <map>
#include <set>

#include "combat/records.hpp"
#include "core/random.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

constexpr std::array chaos_archetypes{"trainee", "wolf",  "troll", "turret", "priest",
                                      "dancer",  "witch", "hare",  "pet",    "bat"};
constexpr std::array chaos_effects{"stun",   "root",  "slow", "silence", "fear",   "might",
                                   "poison", "bleed", "daze", "giant",   "bubble", "antidote"};
constexpr std::array chaos_skills{"swing", "cone",   "beam", "meteor", "bolt",
                                  "rush",  "pounce", "kick", "strike"};
constexpr float longest_effect_s = 3;

class Chaos {
 public:
  Chaos(const Scenario& scene, std::uint64_t seed)
      : scene_(scene), random_(seed, EntityId::none, scene.view().tick, Purpose::test) {}

  sim::Command command() {
    const sim::EntityRef one = anyone();
    const sim::EntityRef other = anyone();
    const sim::EntityRef player{.key = std::to_string(random_.below(4))};
    const Vec3 place = at_height(random_.in_disc(24), 0);
    const float amount = random_.between(0, 60);
    const float seconds = random_.between(0, longest_effect_s);
    const bool is_rare = random_.chance(0.2F);
    const std::vector<sim::Command> choices{
        {sim::SetActor{.actor = player, .position = place, .hp = 200, .hidden = is_rare}},
        {sim::Spawn{.archetype = pick(chaos_archetypes), .position = place}},
        {sim::Spawn{.archetype = "pet",
                    .position = place,
                    .owner = one,
                    .stance = pick(combat::temper_names),
                    .lifetime = amount}},
        {sim::Damage{player, one, amount, {}, {}, amount / 4}},
        {sim::Damage{other, one, amount}},
        {sim::Heal{other, one, amount}},
        {sim::ApplyEffect{one, pick(chaos_effects), other, seconds}},
        {sim::RemoveEffect{.target = one, .tag = "stun"}},
        {sim::Taunt{one, other, seconds, is_rare}},
        {sim::ChangeThreat{.npc = one, .source = other, .add = amount - 20}},
        {is_rare ? sim::ChangeThreat{.source = one, .drop = true}
                 : sim::ChangeThreat{.source = one, .redirect = other, .seconds = seconds}},
        {sim::Cast{one, pick(chaos_skills), other}},
        {sim::Interrupt{one, seconds}},
        {sim::CastResult{one, {}, is_rare ? "refused" : "done"}},
        {sim::Push{one, at_height(random_.in_disc(900), 200)}},
        {sim::Order{one, sim::MoveTo{place}, is_rare, random_.chance(0.5F)}},
        {sim::SetStat{one, is_rare ? "max_hp" : "speed", amount - 5}},
        {sim::SetRelation{"players", "wild", is_rare ? "friendly" : "hostile",
                          random_.chance(0.1F)}},
        {sim::SetRelation{"wild", "players", "hostile"}},
        {sim::SetObstacle{"cart", {.position = place, .radius = 4}}},
        is_rare ? sim::Command{sim::Kill{one, other}} : sim::Command{sim::Evade{one}},
        is_rare ? sim::Command{sim::Despawn{one}} : sim::Command{sim::SetHealth{one, amount}}};
    return choices[random_.below(static_cast<std::uint32_t>(choices.size()))];
  }

 private:
  sim::EntityRef anyone() {
    const Entities& entities = scene_.view().entities;
    return {entities.id[random_.below(entities.rows())]};
  }

  template <typename Names>
  std::string pick(const Names& names) {
    return std::string(names[random_.below(static_cast<std::uint32_t>(names.size()))]);
  }

  const Scenario& scene_;
  RandomStream random_;
};

/// Knows only what a game is told.
class Witness {
 public:
  void hear(const Event& event, std::uint64_t tick) {
    CAPTURE(tick, raw(event.entity), raw(event.kind));
    ++heard[event.kind];
    REQUIRE((!gone_.contains(event.entity) || event.kind == EventKind::despawned));
    const bool is_evading = evading_.contains(event.entity);
    if (event.kind == EventKind::died || event.kind == EventKind::despawned) {
      gone_.insert(event.entity);
      evading_.erase(event.entity);
    } else if (event.kind == EventKind::evade_began) {
      REQUIRE(evading_.emplace(event.entity, tick).second);
    } else if (event.kind == EventKind::reached_home) {
      REQUIRE(evading_.erase(event.entity) == 1);
    } else if (event.kind == EventKind::effect_applied) {
      applied_[event.entity] = tick;
    } else if (event.kind == EventKind::hit || event.kind == EventKind::engaged ||
               event.kind == EventKind::cast) {
      REQUIRE_FALSE(is_evading);
    }
  }

  void look(const sim::View& view) {
    const Entities& entities = view.entities;
    const std::uint64_t tick = raw(view.tick);
    for (Row row = 0; row < entities.rows(); ++row) {
      const EntityId id = entities.id[row];
      const bool is_sound =
          entities.hp[row] >= 0 && entities.hp[row] <= entities.max_hp[row] &&
          (!has_brain(entities.kind[row]) || (entities.hp[row] > 0 && !gone_.contains(id))) &&
          (entities.kind[row] != EntityKind::corpse ||
           (entities.velocity[row] == Vec2{} && entities.flags[row] == 0)) &&
          entities.has(row, flag::evading) == evading_.contains(id) &&
          !(entities.has(row, flag::casting) &&
            entities.has(row, flag::stunned | flag::feared | flag::evading)) &&
          // The stock slow of a bolt lasts longer, but is no flag.
          (!entities.has(row, flag::of_effects & ~flag::hidden) ||
           tick - applied_[id] <= 20 * static_cast<std::uint64_t>(longest_effect_s));
      if (!is_sound) {
        FAIL(fmt::format("tick {}: entity {} has {} of {} health, and the flags {:b}", tick,
                         raw(id), entities.hp[row], entities.max_hp[row], entities.flags[row]));
      }
    }
  }

  bool is_anyone_evading() const { return !evading_.empty(); }

  std::map<EventKind, int> heard;

 private:
  std::set<EntityId> gone_;
  std::map<EntityId, std::uint64_t> evading_;
  std::map<EntityId, std::uint64_t> applied_;
};

}  // namespace

TEST_CASE(
    "under random commands no dead NPC acts, evades and effects end, and health stays in range") {
  const auto [seed, authority] =
      GENERATE(table<std::uint64_t, std::string>({{1, "server"}, {2, "server"}, {3, "game"}}));
  CAPTURE(seed, authority);
  Scenario scene(fmt::format(R"(
include: '{}'
authority: {}
archetypes: {{bat: {{extends: wolf, body: flyer, leash: 12, corpse: 2}}, cub: {{extends: wolf, leash: 10, corpse: 1}}}}
spawns: [{{archetype: cub, count: 15, respawn: [0, 2]}}, {{archetype: trainee, count: 8, respawn: 1}}]
)",
                             source_path("tests/scenarios/armoury.yaml"), authority),
                 yard(50, 50, {{{0, 5}, 20, 1}}));
  Witness witness;
  std::size_t heard = 0;
  const auto watch = [&] {
    for (; heard < scene.events().size(); ++heard) {
      witness.hear(scene.events()[heard], raw(scene.view().tick));
    }
    witness.look(scene.view());
  };
  for (int tick = 0; tick < 1200; ++tick) {
    Chaos chaos(scene, seed);
    const std::array commands{chaos.command(), chaos.command()};
    scene.attempt_all(commands);
    watch();
  }
  for (const EventKind kind : {EventKind::died, EventKind::reached_home, EventKind::effect_ended,
                               EventKind::cast_ended, EventKind::target_changed}) {
    CHECK(witness.heard[kind] > 15);
  }
  // With nobody left to fight, all must get home.
  scene.send({sim::SetRelation{"wild", "players", "friendly", true}});
  CHECK(scene.run_until(135, [&] {
    watch();
    return raw(scene.view().tick) > 1300 && !witness.is_anyone_evading();
  }) < 135);
}

}  // namespace throng::test
