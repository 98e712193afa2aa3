/// From what an author wrote to a checked expression.
#pragma once

#include "content/expression.hpp"
#include "content/node.hpp"
#include "content/vocabulary.hpp"

namespace throng::content {

/// Takes an expression's text; a list of three numbers, for a point; or a response curve, for a
/// number. Where text is wanted, what is no expression stands for itself. Type::none takes any
/// type. A fault is reported at its own column, and gives a harmless constant.
Expression compile_expression(const Node& source, Type wanted, Vocabulary& vocabulary,
                              Diagnostics& faults);

}  // namespace throng::content
