/// What an expectation can ask of one entity. A new check is a reader and a line of the table in
/// checks.cpp.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "content/fields.hpp"
#include "scenario/scene.hpp"
#include "scenario/vocabulary.hpp"

namespace throng::scenario {

struct Check {
  std::function<bool(const Scene&, Row)> holds;
  /// What there is to see, such as "hp 75". It is called only for a failure.
  std::function<std::string(const Scene&, Row)> describe;
};

/// Those that are among `fields`. `archetypes` are the ones that the subject can have.
std::vector<Check> read_checks(content::Fields& fields, const Archetypes& archetypes,
                               Vocabulary& vocabulary);

}  // namespace throng::scenario
