#include "tactics/sources.hpp"

#include "combat/formula.hpp"

namespace throng::tactics {
namespace {

bool counts_for(const Source& source, const Entities& entities, Row row) {
  if (row == no_row) {
    return source.factions == 0 && source.archetypes.empty();
  }
  return (source.factions == 0 || (source.factions & senses::only(entities.faction[row])) != 0) &&
         (source.archetypes.empty() ||
          std::find(source.archetypes.begin(), source.archetypes.end(), entities.archetype[row]) !=
              source.archetypes.end());
}

float strength_of(const Source& source, const combat::Records& records, Row row,
                  const Moment& now) {
  return source.strength.empty() ? 1 : combat::work_out(source.strength, records, now, {row, row});
}

/// One that moves fires from the middle of its plot, so that its field is worked out only now and
/// then.
Muzzle muzzle_of(const Influence& influence, const Entities& entities, Row row,
                 const Source& source) {
  const auto plot = entities.velocity[row] != Vec2{} && entities.stance[row] != Stance::flying
                        ? influence.plots().find(entities.position[row])
                        : std::nullopt;
  const Vec3 feet = plot ? influence.plots()[*plot].place.point : entities.position[row];
  return {feet + Vec3{0, source.eye_height_m, 0}, entities.yaw[row], source.arc};
}

}  // namespace

void gather_sources(Influence& influence, const combat::Records& records, const RowSet& awake,
                    const Moment& now) {
  const Entities& entities = records.entities;
  const std::vector<Layer>& layers = influence.playbook().layers;
  for (std::size_t number = 0; number < layers.size(); ++number) {
    const auto layer = static_cast<LayerId>(number);
    const Rota rota(now, layers[number].every_s);
    for (const Source& source : layers[number].sources) {
      if (source.cause > Cause::fire) {
        continue;
      }
      awake.for_picked(
          [&](Row first) { return rota.due_among(first); },
          [&](Row row) {
            if (!counts_for(source, entities, row) || !is_somebody(entities.kind[row]) ||
                !entities.is_alive(row) || entities.has(row, flag::hidden)) {
              return;
            }
            const float strength = strength_of(source, records, row, now);
            if (source.cause == Cause::fire) {
              influence.add_fire(layer, muzzle_of(influence, entities, row, source), source.spread,
                                 strength);
            } else if (entities.velocity[row] != Vec2{}) {
              influence.add_in_passing(layer, entities.position[row], source.spread, strength);
            } else {
              influence.add(layer, Plane::gathering, entities.position[row], source.spread,
                            strength);
            }
          });
    }
  }
}

void leave_trace(Influence& influence, const combat::Records& records, const Happening& happening,
                 const Moment& now) {
  const std::vector<Layer>& layers = influence.playbook().layers;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    for (const Source& source : layers[layer].sources) {
      if (source.cause == happening.cause && counts_for(source, records.entities, happening.row)) {
        influence.add(
            static_cast<LayerId>(layer), Plane::trace, happening.position, source.spread,
            std::min(happening.size, 1e9F) * strength_of(source, records, happening.row, now));
      }
    }
  }
}

}  // namespace throng::tactics
