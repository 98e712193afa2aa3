/// Compiles one brain from its text.
#pragma once

#include <span>
#include <string>

#include "content/fields.hpp"
#include "mind/brain.hpp"

namespace throng::mind {

/// Appends the brain and its states to `library`. The caller reads the key `vars`, and gives the
/// variables' names in `vocabulary`. Returns, for each variable, whether the brain uses it.
std::vector<bool> read_brain(content::Fields& fields, const content::Vocabulary& vocabulary,
                             Library& library);

}  // namespace throng::mind
