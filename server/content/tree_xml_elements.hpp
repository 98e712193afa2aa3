/// XML as plain elements and attributes, each of which knows where it was written.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "content/node.hpp"

namespace throng::content::xml {

/// As for YAML.
constexpr std::size_t max_nesting = 64;

struct Attribute {
  /// From `offset` in the value to the next mark, a byte is a column.
  struct Mark {
    std::size_t offset;
    std::uint32_t line;
    std::uint32_t column;
  };

  Node name;
  /// With escapes decoded, and a space for each line break or tab.
  std::string value;
  std::vector<Mark> marks;

  /// The value without the spaces round it.
  std::string_view text() const;
  /// A scalar at the place in the file of `piece`, which must be a view into `value`.
  Node part(std::string_view piece) const;
  Node whole() const { return part(text()); }
};

struct Element {
  std::string tag;
  Location at;
  /// No two have the same name.
  std::vector<Attribute> attributes;
  std::vector<Element> children;
  /// Of the first text that stands among the children.
  std::optional<Location> text_at;
  /// Whether it lies `max_nesting` deep, where children are not read.
  bool cut_short = false;

  /// Null if the attribute is absent.
  const Attribute* find(std::string_view name) const;
  /// Null also if it is blank, which is how Groot2 writes a port that is not set.
  const Attribute* given(std::string_view name) const;
};

/// The outermost element. Columns count characters. Throws an InputError if the text is not XML,
/// and adds to `faults` those that reading can go past.
Element read_elements(const std::string& name, const std::string& text, Diagnostics& faults);

/// As `Element::given`, but absence is a fault.
const Attribute* require(const Element& element, std::string_view name, Diagnostics& faults);

/// Text among nodes is mostly a node that has lost its `<`, so it must not pass in silence.
void refuse_text(const Element& element, Diagnostics& faults);

/// Always a view into `text`, even when it is empty.
std::string_view trim(std::string_view text);

}  // namespace throng::content::xml
