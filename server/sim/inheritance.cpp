#include "sim/inheritance.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace throng::sim {
namespace {

using content::Node;

constexpr std::size_t max_ancestry = 64;
constexpr std::size_t max_ancestors = 256;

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
    const bool is_section = value.kind == Node::Kind::map || value.kind == Node::Kind::empty;
    if (depth > 1 && is_section && inherited->kind == Node::Kind::map) {
      override_with(base.items[known], value, depth - 1);
    } else {
      base.items[known] = value;
    }
  }
}

class Genealogy {
 public:
  Genealogy(std::span<const content::Entry> archetypes, content::Diagnostics& faults)
      : archetypes_(archetypes), faults_(faults), lineages_(archetypes.size()) {
    for (const content::Entry& entry : archetypes) {
      names_.push_back(entry.name->text);
    }
  }

  Node body_of(std::size_t archetype) {
    const Node& own = *archetypes_[archetype].body;
    if (own.find("extends") == nullptr) {
      return own;
    }
    Node body{Node::Kind::map, own.at};
    for (const std::size_t giver : lineage_of(archetype)) {
      override_with(body, *archetypes_[giver].body, 2);
    }
    const auto extends = body.find("extends") - body.items.data();
    body.keys.erase(body.keys.begin() + extends);
    body.items.erase(body.items.begin() + extends);
    return body;
  }

 private:
  /// Its ancestors and then itself. Each comes once, before all its heirs, so that a base which two
  /// parents share does not undo what the first has changed.
  const std::vector<std::size_t>& lineage_of(std::size_t archetype) {
    if (lineages_[archetype].empty()) {
      open_.push_back(archetype);
      lineages_[archetype] = ancestors_of(*archetypes_[archetype].body);
      lineages_[archetype].push_back(archetype);
      open_.pop_back();
    }
    return lineages_[archetype];
  }

  std::vector<std::size_t> ancestors_of(const Node& own) {
    std::vector<std::size_t> ancestors;
    for (const Node& name : content::read_list(own.find("extends"))) {
      const auto parent = content::read_choice(name, "archetype", names_, faults_);
      if (parent && std::find(open_.begin(), open_.end(), *parent) != open_.end()) {
        faults_.error(name.at,
                      fmt::format("'{}' ends up extending itself; remove this", name.text));
      } else if (parent && open_.size() == max_ancestry) {
        faults_.error(name.at,
                      fmt::format("archetypes may extend others at most {} deep", max_ancestry));
      } else if (parent) {
        for (const std::size_t ancestor : lineage_of(*parent)) {
          if (std::find(ancestors.begin(), ancestors.end(), ancestor) == ancestors.end()) {
            ancestors.push_back(ancestor);
          }
        }
      }
      if (ancestors.size() > max_ancestors) {
        faults_.error(name.at,
                      fmt::format("an archetype may have at most {} ancestors", max_ancestors));
        return {};
      }
    }
    return ancestors;
  }

  std::span<const content::Entry> archetypes_;
  content::Diagnostics& faults_;
  content::NameList names_;
  std::vector<std::vector<std::size_t>> lineages_;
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
