#include "content/tree_xml.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "content/tree_xml_nodes.hpp"
#include "content/tree_xml_values.hpp"

namespace throng::content {
namespace xml {
namespace {

/// Editors keep their own notes under names that start with `_`, and XML has its namespaces.
void refuse_strange_attributes(const Element& element, const std::vector<std::string>& known,
                               Diagnostics& faults) {
  for (const Attribute& attribute : element.attributes) {
    const Node& name = attribute.name;
    if (!name.text.starts_with('_') && name.text != "xmlns" &&
        name.text.find(':') == std::string::npos && position_of(known, name.text) == known.size()) {
      faults.error(name.at, fmt::format("in <{}>, {}", element.tag,
                                        unknown_name("attribute", name.text, known)));
    }
  }
}

void check_root(const Element& root, Diagnostics& faults) {
  if (root.tag != "root") {
    faults.error(root.at, "a tree file is one <root BTCPP_format=\"4\"> element; put this in one");
    faults.throw_if_errors();
  }
  // BehaviorTree.CPP reads a file that names no format as version 4.
  const Attribute* format = root.find("BTCPP_format");
  if (format != nullptr && format->text() != "4") {
    faults.error(format->whole().at,
                 "BTCPP_format must be 4; convert an older file with BehaviorTree.CPP's "
                 "convert_v3_to_v4.py");
  }
  refuse_strange_attributes(root, {"BTCPP_format", "main_tree_to_execute", "project_name"}, faults);
  refuse_text(root, faults);
}

void read_subtree_models(const Element& models, Conversion& conversion) {
  for (const Element& model : models.children) {
    const Attribute* id = model.given("ID");
    if (model.tag != "SubTree" || id == nullptr) {
      continue;
    }
    Node defaults = map_at(model.at);
    std::set<std::string_view> seen;
    for (const Element& port : model.children) {
      const Attribute* name = port.given("name");
      const Attribute* value = port.given("default");
      if (name != nullptr && value != nullptr && !name->text().starts_with('_') &&
          seen.insert(name->text()).second) {
        put(defaults, name->whole(), typed_value(*value, name->text(), conversion.faults));
      }
    }
    conversion.subtree_defaults[std::string(id->text())] = std::move(defaults);
  }
}

Node read_include(const Element& include, Diagnostics& faults) {
  if (const Attribute* package = include.given("ros_pkg")) {
    faults.error(package->name.at,
                 "ROS packages are not searched; remove ros_pkg, and give a path from this file");
  }
  refuse_strange_attributes(include, {"path", "ros_pkg"}, faults);
  const Attribute* path = require(include, "path", faults);
  return path != nullptr ? path->whole() : Node{};
}

/// The first list or map that lies deeper than a YAML document may nest, or null.
const Node* find_too_deep(const Node& node, std::size_t depth) {
  if (depth >= max_nesting && (node.kind == Node::Kind::list || node.kind == Node::Kind::map)) {
    return &node;
  }
  for (const Node& item : node.items) {
    if (const Node* found = find_too_deep(item, depth + 1)) {
      return found;
    }
  }
  return nullptr;
}

Node read_tree(const Element& tree, Conversion& conversion) {
  refuse_strange_attributes(tree, {"ID", "name"}, conversion.faults);
  refuse_text(tree, conversion.faults);
  check_child_count(tree, tree.tag, one_child, conversion.faults);
  Node brain;
  for (const Element& child : tree.children) {
    brain = map_of("tree", tree.at, convert_node(child, "success", conversion));
    // The document and its `brains` lie above a brain.
    if (const Node* deep = find_too_deep(brain, 2)) {
      conversion.faults.error(
          deep->at, fmt::format("as YAML, this is nested more than {} deep; move it to a SubTree",
                                max_nesting));
    }
  }
  return brain;
}

Node read_trees(const Element& root, Conversion& conversion) {
  Node brains = map_at(root.at);
  std::map<std::string, Location> places;
  std::size_t unnamed = 0;
  for (const Element& tree : root.children) {
    if (tree.tag != "BehaviorTree") {
      continue;
    }
    const Attribute* given = tree.given("ID");
    Node id = given != nullptr ? given->whole()
                               : scalar(fmt::format("BehaviorTree_{}", unnamed++), tree.at);
    if (const auto [earlier, is_new] = places.try_emplace(id.text, id.at); !is_new) {
      conversion.faults.error(id.at, fmt::format("'{}' is already defined at {}; rename one",
                                                 id.text, earlier->second.to_string()));
    }
    put(brains, std::move(id), read_tree(tree, conversion));
  }
  return brains;
}

TreeFile read_root(const Element& root, Diagnostics& faults) {
  static const std::vector<std::string> sections{"BehaviorTree", "include", "TreeNodesModel"};
  check_root(root, faults);
  Conversion conversion{faults};
  Node includes = list_of(root.at);
  for (const Element& section : root.children) {
    if (section.tag == "include") {
      includes.items.push_back(read_include(section, faults));
    } else if (section.tag == "TreeNodesModel") {
      read_subtree_models(section, conversion);
    } else if (section.tag != "BehaviorTree") {
      faults.error(section.at, "in <root>, " + unknown_name("element", section.tag, sections));
    }
  }
  const Attribute* main_tree = root.given("main_tree_to_execute");
  TreeFile file{map_at(root.at),
                main_tree != nullptr ? main_tree->whole() : Node{Node::Kind::empty, root.at}};
  if (!includes.items.empty()) {
    put(file.document, "include", std::move(includes));
  }
  if (Node brains = read_trees(root, conversion); !brains.items.empty()) {
    put(file.document, "brains", std::move(brains));
  }
  return file;
}

}  // namespace
}  // namespace xml

TreeFile parse_tree_file(const std::string& name, const std::string& text) {
  Diagnostics faults;
  TreeFile file = xml::read_root(xml::read_elements(name, text, faults), faults);
  faults.throw_if_errors();
  return file;
}

std::span<const std::string> builtin_tree_kinds() {
  static const std::vector<std::string> kinds{"sequence",
                                              "selector",
                                              "reactive_sequence",
                                              "reactive_selector",
                                              "if_then_else",
                                              "parallel",
                                              "invert",
                                              "succeed",
                                              "fail",
                                              "repeat",
                                              "retry",
                                              "timeout",
                                              "precondition",
                                              "run",
                                              "condition",
                                              "wait",
                                              "set",
                                              "add"};
  return kinds;
}

}  // namespace throng::content
