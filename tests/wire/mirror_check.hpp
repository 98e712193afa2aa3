/// Holds a client's mirror to the server's own tables, without the encoder's help.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <throng/mirror.hpp>

#include "core/entities.hpp"

namespace throng::test {

struct MirrorBounds {
  Vec2 centre;
  /// All within the first must be there, and none beyond the second.
  float inner_m = HUGE_VALF;
  float outer_m = HUGE_VALF;
  /// How far each coordinate may be from the truth.
  float position_m = 0;
  float velocity_mps = 0;
  float yaw = 0;
};

/// Half a step of each, and a little for the rounding of floats.
inline MirrorBounds packed_bounds(MirrorBounds bounds, float precision_m = 0.01F) {
  return {bounds.centre,        bounds.inner_m,      bounds.outer_m,
          precision_m * 0.501F, precision_m * 5.01F, 0.501F};
}

/// Comparing with this makes a failed check show the fault.
constexpr std::string_view no_fault;

/// The first thing that is wrong; empty if nothing is.
inline std::string fault_in(const client::Mirror& mirror, const Entities& table, const Keys& keys,
                            const MirrorBounds& bounds = {}) {
  std::size_t found = 0;
  for (Row row = 0; row < table.rows(); ++row) {
    if (!is_shown(table.kind[row])) {
      continue;
    }
    const client::Entity* seen = mirror.find(raw(table.id[row]));
    const Vec3 at = table.position[row];
    const float away_m = std::hypot(at.x - bounds.centre.x, at.z - bounds.centre.z);
    if (seen == nullptr ? away_m < bounds.inner_m - 1e-3F : away_m > bounds.outer_m + 1e-3F) {
      return fmt::format("entity {} is {} m away, and is {}", raw(table.id[row]), away_m,
                         seen == nullptr ? "missing" : "there");
    }
    if (seen == nullptr) {
      continue;
    }
    ++found;
    const auto is_near = [](float one, float other, float slack) {
      return std::abs(one - other) <= slack;
    };
    for (const auto& [field, is_right] : std::initializer_list<std::pair<const char*, bool>>{
             {"position", is_near(seen->position.x, at.x, bounds.position_m) &&
                              is_near(seen->position.y, at.y, bounds.position_m) &&
                              is_near(seen->position.z, at.z, bounds.position_m)},
             {"velocity",
              is_near(seen->velocity.x, table.velocity[row].x, bounds.velocity_mps) &&
                  is_near(seen->velocity.z, table.velocity[row].z, bounds.velocity_mps) &&
                  seen->velocity.y == table.climb[row]},
             {"yaw", is_near(std::remainder(seen->yaw - table.yaw[row], 360.0F), 0, bounds.yaw)},
             {"key", seen->key == key_of(table, keys, row)},
             {"names",
              seen->kind == raw(table.kind[row]) && seen->archetype == raw(table.archetype[row]) &&
                  seen->faction == raw(table.faction[row]) && seen->state == raw(table.state[row])},
             {"body", seen->radius == table.radius[row] && seen->hp == table.hp[row] &&
                          seen->max_hp == table.max_hp[row]},
             {"aim",
              seen->target == raw(table.target[row]) && seen->look_at == raw(table.look_at(row))},
             {"gait", seen->gait == raw(table.gait(row)) + 1 && seen->flags == table.flags[row]},
             {"link", (seen->link ? seen->link->kind : 0) == raw(table.link[row])}}) {
      if (!is_right) {
        return fmt::format("entity {} has the wrong {}", seen->id, field);
      }
    }
  }
  return found == mirror.entities().size() ? "" : "it has an entity that is gone";
}

}  // namespace throng::test
