#include "sim/inheritance.hpp"

#include <fmt/core.h>

#include <optional>

namespace throng::sim {
namespace {

using content::Node;

constexpr std::size_t max_ancestry = 64;

/// `depth` is how many levels of maps are merged; below that, a value replaces another whole.
void override_with(Node& base, const Node& own, int depth) {
  for (std::size_t place = 0; place < own.keys.size(); ++place) {
    const Node& value = own.items[place];
    const Node* inherited = base.find(own.keys[place].text);
    if (inherited == nullptr) {
      base.keys.push_back(own.keys[place]);
      base.items.push_back(value);
      continue;
    }
    const auto known = static_cast<std::size_t>(inherited - base.items.data());
    base.keys[known] = own.keys[place];
    if (depth > 1 && value.kind == Node::Kind::map && inherited->kind == Node::Kind::map) {
      override_with(base.items[known], value, depth - 1);
    } else {
      base.items[known] = value;
    }
  }
}

class Genealogy {
 public:
  Genealogy(std::span<const content::Entry> archetypes, content::Diagnostics& faults)
      : archetypes_(archetypes), faults_(faults), bodies_(archetypes.size()) {
    for (const content::Entry& entry : archetypes) {
      names_.push_back(entry.name->text);
    }
  }

  const Node& body_of(std::size_t archetype) {
    if (!bodies_[archetype]) {
      open_.push_back(archetype);
      bodies_[archetype] = merge(*archetypes_[archetype].body);
      open_.pop_back();
    }
    return *bodies_[archetype];
  }

 private:
  Node merge(const Node& own) {
    const Node* parents = own.find("extends");
    if (parents == nullptr) {
      return own;
    }
    Node body{Node::Kind::map, own.at};
    for (const Node& name : content::read_list(parents)) {
      const auto parent = content::read_choice(name, "archetype", names_, faults_);
      if (parent && std::find(open_.begin(), open_.end(), *parent) != open_.end()) {
        faults_.error(name.at,
                      fmt::format("'{}' ends up extending itself; remove this", name.text));
      } else if (parent && open_.size() == max_ancestry) {
        faults_.error(name.at,
                      fmt::format("archetypes may extend others at most {} deep", max_ancestry));
      } else if (parent) {
        override_with(body, body_of(*parent), 2);
      }
    }
    override_with(body, own, 2);
    const auto extends = body.find("extends") - body.items.data();
    body.keys.erase(body.keys.begin() + extends);
    body.items.erase(body.items.begin() + extends);
    return body;
  }

  std::span<const content::Entry> archetypes_;
  content::Diagnostics& faults_;
  content::NameList names_;
  std::vector<std::optional<Node>> bodies_;
  std::vector<std::size_t> open_;
};

}  // namespace

std::vector<Node> inherit(std::span<const content::Entry> archetypes,
                          content::Diagnostics& faults) {
  Genealogy genealogy(archetypes, faults);
  std::vector<Node> bodies;
  bodies.reserve(archetypes.size());
  for (std::size_t archetype = 0; archetype < archetypes.size(); ++archetype) {
    bodies.push_back(genealogy.body_of(archetype));
  }
  return bodies;
}

}  // namespace throng::sim
