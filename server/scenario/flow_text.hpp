/// A node written out again, in YAML's flow style and with its aliases expanded.
#pragma once

#include <string>

#include "content/node.hpp"

namespace throng::scenario {

/// For a message.
std::string to_one_line(const content::Node& node);

/// A document that parses to the same tree. Each value is on its own line and column where the
/// brackets and aliases allow it, so a place in the text is a place in the file.
std::string to_document(const content::Node& node);

}  // namespace throng::scenario
