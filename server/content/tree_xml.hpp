/// BehaviorTree.CPP's version 4 XML, converted to the document that the same trees make in YAML.
#pragma once

#include <span>
#include <string>

#include "content/node.hpp"

namespace throng::content {

struct TreeFile {
  /// `{include: [PATH...], brains: {ID: {tree: NODE}}}`, without a key that would hold nothing.
  Node document;
  /// `main_tree_to_execute`, or an empty node. It may name a tree of an included file.
  Node main_tree;
};

/// Throws an InputError with a line for each fault. A node that is not one of BehaviorTree.CPP's is
/// no fault here: it is passed on under its own name, for the brain compiler to judge.
TreeFile parse_tree_file(const std::string& name, const std::string& text);

/// The YAML kinds that BehaviorTree.CPP has nodes of its own for, which a palette leaves out.
std::span<const std::string> builtin_tree_kinds();

}  // namespace throng::content
