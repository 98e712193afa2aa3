/// Whose a row of any table is.
#pragma once

#include <optional>

#include "debug/phrases.hpp"

namespace throng::debug {

struct Ownership {
  /// A row of `Entities`; no_row if it is no entity's.
  Row entity = no_row;
  /// For a word of memory that is a variable's: its name with any prefix, and its value.
  std::optional<FieldValue> variable;
};

/// Whether it has a row for each entity.
bool is_of_entities(const sim::World& world, std::string_view table);

Ownership find_owner(const sim::World& world, std::string_view table, Row row);

}  // namespace throng::debug
