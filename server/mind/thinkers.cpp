#include "mind/thinkers.hpp"

#include <bit>

#include "mind/forethought.hpp"
#include "senses/perception.hpp"

namespace throng::mind {
namespace {

/// It has no branches, since those who wake are few and scattered.
std::uint64_t find_awake(const Situation& world, Row first) {
  const Doze* dozes = &world.dozes[first];
  const float* hp = &world.entities.hp[first];
  const motion::Move* moves = &world.walkers.move[first];
  const Tick now = world.has_new_atlas ? senses::never : world.now.tick;
  const auto shared = static_cast<unsigned>(world.dozes.has_shared_changed);
  std::uint64_t awake = 0;
  for (Row place = 0; place < rows_per_chunk; ++place) {
    const Doze& doze = dozes[place];
    awake |= std::uint64_t{static_cast<unsigned>(now >= doze.until) |
                           static_cast<unsigned>(std::bit_cast<std::uint32_t>(doze.hp) !=
                                                 std::bit_cast<std::uint32_t>(hp[place])) |
                           static_cast<unsigned>(doze.move != moves[place]) |
                           (static_cast<unsigned>(doze.has_read_shared) & shared)}
             << place;
  }
  return awake;
}

/// Those who may have an enemy in range.
std::uint64_t find_watchful(const Situation& world, RowBlock block) {
  std::uint64_t watchful = 0;
  for (const Row row : block) {
    if (world.percepts.attention[row] == 0) {
      continue;
    }
    const senses::SenseSpec& senses =
        world.library.temperaments[raw(world.entities.archetype[row])].senses;
    const senses::FactionSet enemies = world.factions.enemies_of(world.entities.faction[row]);
    const Vec3 feet = world.entities.position[row];
    const float range_m = std::max(senses.sight_m, senses.hearing_m);
    bool may_see = false;
    if (world.rosters.may_have_any(enemies, feet, range_m)) {
      world.rosters.for_rows_near(enemies, feet, range_m, [&](Row other) {
        may_see = may_see || distance(feet, world.entities.position[other]) <= range_m;
      });
    }
    watchful |= static_cast<std::uint64_t>(may_see) << (row - block.first);
  }
  return watchful;
}

/// Of those that doze among enemies, whether one's senses have work between two looks.
bool is_alerted(const Situation& world, Row row) {
  const Temperament& temperament = world.library.temperaments[raw(world.entities.archetype[row])];
  return !senses::is_uneventful({world.percepts, world.contacts, world.trails, world.entities,
                                 temperament.senses, world.now, row});
}

struct Slowed {
  std::uint64_t all = 0;
  std::uint64_t due = 0;
};

/// Of those who skip thoughts.
Slowed find_slowed(const Situation& world, RowBlock block) {
  const Wakes& wakes = world.activity.wakes;
  RowBlock slowed = block.only(pick_with_bits(&wakes.skips[block.first]));
  const std::uint64_t all = slowed.bits;
  for (const Row row : RowBlock(slowed)) {
    if (((raw(world.now.tick) + row) & wakes.skips[row]) != 0 &&
        wakes.alarm[row] > world.now.tick && !world.has_new_atlas) {
      slowed.erase(row);
    }
  }
  return {all, slowed.bits};
}

}  // namespace

void list_thinkers(const Situation& world, std::span<const RowBlock> blocks, const Rota& looking,
                   Thinkers& thinkers) {
  struct Sorting {
    RowBlock awake;
    std::uint64_t looking = 0;
    /// Those that doze among enemies, and are not due to look.
    RowBlock aware;
  };
  std::array<Sorting, blocks_per_job> sortings;
  for (std::size_t place = 0; place < blocks.size(); ++place) {
    const auto [first, present] = blocks[place];
    const Slowed slowed =
        world.activity.spec != nullptr ? find_slowed(world, blocks[place]) : Slowed{};
    const std::uint64_t keen = present & ~slowed.all;
    const std::uint64_t awake = (keen != 0 ? find_awake(world, first) & keen : 0) | slowed.due;
    const RowBlock dozing{first, keen & ~awake};
    const RowBlock due = dozing.only(looking.due_among(first));
    const std::uint64_t has_contacts = pick_with_bits(&world.percepts.contacts[first]);
    sortings[place] = {{first, awake},
                       (due.bits & has_contacts) | find_watchful(world, due.only(~has_contacts)),
                       dozing.only(has_contacts & ~due.bits)};
    for (const Row row : sortings[place].aware) {
      fetch_contacts(world, row);
    }
  }
  for (Sorting& sorting : std::span(sortings).first(blocks.size())) {
    for (const Row row : RowBlock(sorting.aware)) {
      if (!is_alerted(world, row)) {
        sorting.aware.erase(row);
      }
    }
    const RowBlock awake = sorting.awake;
    for (const Row row : RowBlock{awake.first, awake.bits | sorting.looking | sorting.aware.bits}) {
      thinkers.all[thinkers.count++] = {row, awake.has(row)};
    }
  }
}

}  // namespace throng::mind
