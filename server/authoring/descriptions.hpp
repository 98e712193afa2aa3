/// The language of world files, described for people and for editors. Each text follows from the
/// declarations of actions, words, functions and senses.
#pragma once

#include <string>

namespace throng::authoring {

/// A JSON Schema (draft-07) of a world file, or of a file that one includes.
std::string describe_schema();

/// Markdown. docs/reference.md is a copy.
std::string describe_reference();

/// A TreeNodesModel for Groot2, of the nodes that BehaviorTree.CPP lacks and XML can express.
std::string describe_palette();

}  // namespace throng::authoring
