/// Compiles the text of an expression. Its grammar, from the loosest binding to the tightest:
///
///     ? :    or    and    not    < <= > >= == !=    + -    * /    unary -    .property
///
/// and then a literal, a name, a call, a selector, or an expression in parentheses. A selector is
/// `NAME(GROUP(RANGE) where FILTER)`, and `best` takes a score after that.
#pragma once

#include <string>
#include <string_view>

#include "content/vocabulary.hpp"

namespace throng::content {

struct ParseFault {
  std::size_t offset;
  std::string message;
};

/// `at` is where the text starts. Type::none takes any type. It adds to `terms`. Throws a
/// ParseFault.
Expression parse_expression(std::string_view text, const Location& at, Type wanted,
                            Vocabulary& vocabulary, std::vector<Term>& terms);

}  // namespace throng::content
