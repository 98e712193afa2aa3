/// Brains whose `tree` is a file of XML.
#pragma once

#include "sim/includes.hpp"

namespace throng::sim {

/// Returns the files' documents, in which such a brain runs its file's main tree, and then those of
/// the tree files. The other arguments are an Includer's.
std::vector<content::Node> link_trees(std::vector<ReadFile> files, const std::string& folder,
                                      const ByteSource& source, std::size_t& count);

}  // namespace throng::sim
