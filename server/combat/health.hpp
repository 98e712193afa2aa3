/// Health, and the blows that end it.
#pragma once

#include <optional>

#include "content/fields.hpp"
#include "core/entities.hpp"

namespace throng::combat {

constexpr float max_hp = 1e12F;

/// An archetype's full health.
float read_hp(content::Fields& archetype);

struct Death {
  Row row;
  EntityId victim;
  EntityId killer;
};

/// Takes `amount` from the entity's health, unless it cannot be hurt or has none left. Returns the
/// death, if this blow causes one. The body stays until the caller removes it.
std::optional<Death> hurt(Entities& entities, Row row, float amount, EntityId source);

}  // namespace throng::combat
