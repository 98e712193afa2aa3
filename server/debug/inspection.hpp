/// Everything about an entity or a world, for a person who is looking for a fault.
#pragma once

#include <optional>
#include <string>

#include "sim/simulation.hpp"

namespace throng::v1 {
class Inspection;
}

namespace throng::debug {

/// The row of the entity, or of its corpse if it is named by its id. Throws an InputError if there
/// is none.
Row find_for_inspection(const sim::World& world, const sim::EntityRef& entity);

/// For an entity: its portrait, its names, and its row of every table that has one, as
/// `table.field`. For a world: its variables, the size of every table, its own fields and its
/// doors. Throws an InputError if there is no such thing.
void inspect(const sim::Simulation& simulation, const std::string& instance,
             const std::optional<sim::EntityRef>& entity, v1::Inspection& out);

}  // namespace throng::debug
