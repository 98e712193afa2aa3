/// A table of skills, as a spreadsheet saves it.
#pragma once

#include <string>

#include "content/node.hpp"

namespace throng::content {

/// Gives the document `skills: {ID: {COLUMN: CELL}}`, with each cell at its own line and column.
/// Throws an InputError for a table that cannot be read one way only.
Node parse_skill_table(const std::string& name, const std::string& text);

}  // namespace throng::content
