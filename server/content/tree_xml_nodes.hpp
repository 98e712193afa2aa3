/// An element of a behaviour tree as a node, with the name and the scripts that any node may have.
#pragma once

#include <string_view>

#include "content/tree_xml_builtins.hpp"

namespace throng::content::xml {

/// `if_skipped` is what being skipped counts as under its parent: "success" or "failure".
Node convert_node(const Element& element, std::string_view if_skipped, Conversion& conversion);

/// `id` names the element in the error.
void check_child_count(const Element& element, std::string_view id, ChildCount allowed,
                       Diagnostics& faults);

}  // namespace throng::content::xml
