/// The XML nodes that have a conversion of their own: what each takes, and what it becomes.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "content/tree_xml_elements.hpp"

namespace throng::content::xml {

/// What the nodes of one file share.
struct Conversion {
  Diagnostics& faults;
  /// For each tree that TreeNodesModel describes, a map from its ports to their defaults.
  std::map<std::string, Node, std::less<>> subtree_defaults;
  /// Copies of copies multiply, so their total is bounded.
  std::size_t copied_bytes = 0;
};

/// An element on its way to being a node.
struct Draft {
  const Element& element;
  /// The YAML kind that its row of the table names.
  std::string_view kind;
  /// Converted, and as many as that row allows.
  std::vector<Node> children;
  /// What being skipped counts as here: "success" or "failure".
  std::string_view if_skipped;
  Conversion& conversion;
};

struct ChildCount {
  std::size_t least;
  std::size_t most;
};

constexpr ChildCount no_children{0, 0};
constexpr ChildCount one_child{1, 1};
constexpr ChildCount some_children{1, SIZE_MAX};

struct Builtin {
  std::string_view id;
  std::string_view kind;
  /// Gives a map with one key.
  Node (*convert)(Draft& draft);
  ChildCount children;
  std::vector<std::string> ports;
};

/// Null for a node that is passed through.
const Builtin* find_builtin(std::string_view id);

/// Whether an attribute is the node's own, and not one that any node may have.
bool is_port(const Attribute& attribute);

/// `{kind: {condition, otherwise, do: child}}`, where `kind` is `precondition` or `guard`.
Node gated(std::string_view kind, const Location& at, Node condition, std::string_view otherwise,
           Node child);

/// A leaf that succeeds at once, or fails at once.
Node constant_leaf(bool succeeds, const Location& at);

/// A node as a map, to which `name`, `weight` and the like can be added.
Node& as_map(Node& node);

}  // namespace throng::content::xml
