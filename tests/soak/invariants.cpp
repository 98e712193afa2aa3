#include "soak/invariants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "sim/state_check.hpp"
#include "sim/world.hpp"

namespace throng::soak {
namespace {

void require(bool holds, EntityId id, std::string_view fault) {
  if (!holds) {
    throw std::logic_error(fmt::format("entity {} {}", raw(id), fault));
  }
}

void check_footing(const sim::World& world, Row row) {
  constexpr float slack_m = 0.05F;
  const Entities& entities = world.state().entities;
  const motion::Walkers& walkers = world.state().walkers;
  if (walkers.polygon[row] == nav::PolyRef::none || entities.stance[row] != Stance::afoot ||
      entities.link[row] != LinkKind::none) {
    return;
  }
  const nav::Mesh& mesh = world.situation().atlas->mesh(walkers.chart[row]);
  const Vec3 feet = entities.position[row];
  const Vec2 nearest = mesh.polygon(walkers.polygon[row]).nearest(flat(feet));
  require(distance(mesh.place_at(walkers.polygon[row], nearest).point, feet) < slack_m,
          entities.id[row], "is off its polygon");
}

}  // namespace

void Invariants::check(const sim::Simulation& simulation) {
  std::set<EntityId> present;
  for (const sim::WorldReport& report : simulation.report().worlds) {
    const sim::World& world = *simulation.find_world(report.instance);
    sim::check_state(world.state(), *world.content(), *world.situation().atlas,
                     simulation.report().tick);
    const Entities& entities = world.state().entities;
    for (Row row = 0; row < entities.rows(); ++row) {
      const EntityId id = entities.id[row];
      if (entities.kind[row] == EntityKind::vacant) {
        continue;
      }
      require(present.insert(id).second, id, "is there twice");
      require(!gone_.contains(id), id, "has an id that was used before");
      if (entities.kind[row] == EntityKind::npc) {
        require(entities.hp[row] > 0 && entities.hp[row] <= entities.max_hp[row], id,
                "has no health, or more than its most");
        check_footing(world, row);
      }
    }
  }
  std::set_difference(present_.begin(), present_.end(), present.begin(), present.end(),
                      std::inserter(gone_, gone_.end()));
  present_ = std::move(present);
}

}  // namespace throng::soak
