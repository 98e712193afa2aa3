/// Reads `vars`. A variable's type is that of its first value.
#pragma once

#include "mind/reading/context.hpp"

namespace throng::mind {

/// As in "this is a timer".
std::string_view describe(Holds holds);

/// Adds the variable to the board. One that is there already keeps its value, and must be alike.
void declare_variable(Board& board, Scope scope, const content::Entry& entry,
                      ReadingContext& context);

/// Another first value for a variable.
Setting read_setting(const Variable& variable, const content::Node& value, ReadingContext& context);

}  // namespace throng::mind
