/// Guesses at what is wrong with a level, from which way its area faces.
#pragma once

#include <optional>
#include <string>

#include "nav/baking/map.hpp"

namespace throng::nav {

/// What to change, if the level seems to lie on its side or upside down. It may bake even so, into
/// a mesh on its walls or ceilings.
std::optional<std::string> doubt_orientation(const Level& level, const BakeSettings& settings);

/// The likeliest reason that nothing is walkable, and its remedy.
std::string explain_empty_bake(const Level& level, const BakeSettings& settings);

}  // namespace throng::nav
