/// Bakes kept on disk, each under the hash of all that it was made from.
#pragma once

#include <string>

#include "nav/baking/bake.hpp"

namespace throng::nav {

/// Like `bake`, but returns `encode_map`'s bytes, from `folder` if they are there. An entry that is
/// damaged is baked again, and a folder that is empty or cannot be written to keeps nothing.
std::string bake_cached(const std::string& name, Level level, const BakeSettings& settings,
                        const BakeOptions& options, const std::string& folder);

}  // namespace throng::nav
