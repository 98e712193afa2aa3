// Every system at once, over four zones that stall and come back.

#include <set>

#include "core/random.hpp"
#include "sim/busy_world.hpp"
#include "sim/content.hpp"
#include "support/catch.hpp"
#include "zones/federation.hpp"

namespace throng::test {
namespace {

/// Who should be alive, by what the zones have reported.
class Register {
 public:
  explicit Register(const Federation& world) {
    const std::multiset<EntityId> first = present_in(world);
    living_.insert(first.begin(), first.end());
  }

  void check(Federation& world) {
    for (auto& [zone, member] : world.members) {
      for (const Event& event : std::exchange(member.events, {})) {
        note(event);
      }
    }
    const std::multiset<EntityId> present = present_in(world);
    std::vector<EntityId> lost_or_doubled;
    std::set_symmetric_difference(present.begin(), present.end(), living_.begin(), living_.end(),
                                  std::back_inserter(lost_or_doubled));
    std::erase_if(lost_or_doubled, [&](EntityId id) { return missiles_.contains(id); });
    REQUIRE(lost_or_doubled.empty());
  }

  int crossings = 0;

 private:
  void note(const Event& event) {
    if (event.kind == EventKind::spawned) {
      living_.insert(event.entity);
    } else if (event.kind == EventKind::died || event.kind == EventKind::despawned) {
      living_.erase(event.entity);
    } else if (event.kind == EventKind::entered_zone) {
      INFO(event.text);
      REQUIRE((event.reason == Reason::none || event.text.ends_with("other content")));
      crossings += event.reason == Reason::none ? 1 : 0;
    }
  }

  /// In a zone, or in a letter to one.
  std::multiset<EntityId> present_in(const Federation& world) {
    std::multiset<EntityId> ids;
    for (const auto& [zone, member] : world.members) {
      const Entities& entities = member.view().entities;
      for (Row row = 0; row < entities.rows(); ++row) {
        if (entities.kind[row] == EntityKind::projectile) {
          missiles_.insert(entities.id[row]);
        } else if (is_somebody(entities.kind[row]) && !is_mirror(entities.kind[row])) {
          ids.insert(entities.id[row]);
        }
      }
      for (const sim::BorderLetter& letter : member.mail) {
        for (const sim::Likeness& likeness : letter.likenesses) {
          if (member.view().content->zoning.zones.at(likeness.home).name == zone) {
            ids.insert(likeness.id);
          }
        }
      }
    }
    return ids;
  }

  std::set<EntityId> living_;
  std::set<EntityId> missiles_;
};

}  // namespace

TEST_CASE("in a busy world whose zones stall at random, nobody is lost or doubled") {
  const std::uint64_t seed = GENERATE(1, 2);
  Federation world(load_text(busy_world().content->package->files.at("world.yaml") + R"yaml(
zones:
  areas:
    a: {max_x: 0, max_z: 55}
    b: {min_x: 0, max_z: 55}
    c: {max_x: 0, min_z: 55}
    d: {min_x: 0, min_z: 55}
  mirror: 12
  margin: 0.5
)yaml"));
  Register everyone(world);
  world.set_actor("player", {5, 0, 50});
  world.tick();
  for (std::uint64_t tick = 1; tick <= 200; ++tick) {
    INFO("seed " << seed << ", tick " << tick);
    RandomStream random(seed, EntityId::none, Tick{tick}, Purpose::test);
    for (auto& [zone, member] : world.members) {
      if (random.chance(member.is_frozen ? 0.2F : 0.02F)) {
        member.is_frozen = !member.is_frozen;
        world.announce(zone, !member.is_frozen || random.chance(0.5F));
      }
      if (seed == 2 && tick == 100) {
        member.pending.push_back(edit_of(member.simulation.original(), "effects:\n",
                                         "effects:\n  curse: {tags: dark}\n"));
      } else if (tick % 20 == 0 && !member.is_frozen) {
        world.announce(zone, true);
      }
      for (sim::Command& command : busy_commands(tick)) {
        if (!std::holds_alternative<sim::SetActor>(command.action) ||
            world.zone_of("player") == zone) {
          member.pending.push_back(std::move(command));
        }
      }
    }
    world.tick();
    everyone.check(world);
  }
  CHECK(everyone.crossings > 300);
}

}  // namespace throng::test
