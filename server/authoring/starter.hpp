/// The files with which a new world begins.
#pragma once

#include <string>
#include <vector>

namespace throng::authoring {

/// Writes a world, its scenario tests and its schema into `folder`, which is made if it is missing,
/// and returns their paths in that order. If any is there already, it throws an InputError and
/// writes none. If the system refuses one, it throws an EnvironmentError and leaves none.
std::vector<std::string> write_starter(const std::string& folder);

}  // namespace throng::authoring
