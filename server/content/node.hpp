/// A YAML or JSON document as a tree in which every value knows where it was written.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "content/diagnostics.hpp"

namespace throng::content {

struct Node {
  enum class Kind : std::uint8_t { empty, scalar, list, map };

  Kind kind = Kind::empty;
  Location at;
  std::string text;
  /// Whether a scalar's text starts a column after `at`.
  bool quoted = false;
  /// A list's items, or a map's values.
  std::vector<Node> items;
  /// A map's keys, in the order written: scalars, one for each item, no two alike.
  std::vector<Node> keys;
  /// For a scalar that must not be taken for literal text.
  bool is_expression = false;

  /// A map's value for `key`, or null.
  const Node* find(std::string_view key) const;
};

/// Of what it says, wherever and however that is written.
std::uint64_t hash_of(const Node& node);

/// Aliases and merge keys are expanded. Throws an InputError at name:line:column for bad syntax, a
/// duplicate key, or a document that is nested too deeply or expands too far.
Node parse_document(const std::string& name, const std::string& text);

}  // namespace throng::content
