#include "combat/health.hpp"

namespace throng::combat {

float read_hp(content::Fields& archetype) {
  return archetype.number("hp", 100, {0.001F, max_hp});
}

std::optional<Death> hurt(Entities& entities, Row row, float amount, EntityId source) {
  if (entities.hp[row] <= 0) {
    return std::nullopt;
  }
  entities.hp.set(row, std::max(entities.hp[row] - amount, 0.0F));
  return entities.hp[row] > 0 ? std::nullopt : std::optional(Death{row, entities.id[row], source});
}

}  // namespace throng::combat
