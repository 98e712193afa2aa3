#include "sim/tree_linker.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "content/fields.hpp"

namespace throng::sim {
namespace {

using content::Node;

std::vector<std::string> tree_ids_in(std::span<const ReadFile> files) {
  std::vector<std::string> ids;
  for (const ReadFile& file : files) {
    if (const Node* brains = file.document.find("brains")) {
      for (const Node& id : brains->keys) {
        ids.push_back(id.text);
      }
    }
  }
  return ids;
}

/// The first file decides, unless it has no trees, as a Groot2 project has none: then its includes
/// do, if they agree. `use` is the value that named the file.
std::string choose_main_tree(std::span<const ReadFile> files, const Node& use) {
  const std::vector<std::string> ids = tree_ids_in(files);
  const bool first_decides =
      !files.front().main_tree.text.empty() || !tree_ids_in(files.first(1)).empty();
  const std::span<const ReadFile> deciders = first_decides ? files.first(1) : files;
  std::set<std::string> named;
  for (const ReadFile& file : deciders) {
    const std::string& id = file.main_tree.text;
    if (id.empty()) {
      continue;
    }
    if (content::position_of(ids, id) == ids.size()) {
      refuse_document(file.main_tree, content::unknown_name("tree", id, ids));
    }
    named.insert(id);
  }
  const std::vector<std::string> choices =
      named.empty() ? tree_ids_in(deciders) : std::vector(named.begin(), named.end());
  if (choices.empty()) {
    refuse_document(use, fmt::format("'{}' holds no tree; add a <BehaviorTree>", use.text));
  }
  if (choices.size() > 1) {
    refuse_document(use,
                    fmt::format("'{}' has {} trees that could be the main one; name one on its "
                                "<root>, as in main_tree_to_execute=\"{}\"",
                                use.text, choices.size(), choices.front()));
  }
  return choices.front();
}

using TreeNames = std::map<std::string, std::string>;

/// The brain that each tree of the files becomes. Where the path would make too long a name,
/// `serial` stands in for it.
TreeNames qualified_names(std::span<const ReadFile> files, std::size_t serial) {
  TreeNames names;
  for (const std::string& id : tree_ids_in(files)) {
    const std::string name = fmt::format("{}#{}", files.front().name, id);
    names[id] = name.size() <= content::max_name_bytes ? name : fmt::format("{}#{}", serial, id);
  }
  return names;
}

void qualify_runs(Node& node, const TreeNames& names) {
  Node* run = find_to_change(node, "run");
  if (Node* brain = run != nullptr ? find_to_change(*run, "brain") : nullptr) {
    if (const auto found = names.find(brain->text); found != names.end()) {
      brain->text = found->second;
    }
  }
  for (Node& item : node.items) {
    qualify_runs(item, names);
  }
}

void qualify_trees(Node& document, const TreeNames& names) {
  if (Node* brains = find_to_change(document, "brains")) {
    for (Node& id : brains->keys) {
      id.text = names.at(id.text);
    }
    qualify_runs(*brains, names);
  }
}

/// Loads the files that brains name as their `tree`. Each has its trees to itself, so a file that
/// two of them include is read for both.
class TreeLinker {
 public:
  TreeLinker(const std::string& folder, const ByteSource& source, std::size_t& count)
      : folder_(folder), source_(source), count_(count) {}

  void link(ReadFile& file) {
    Node* brains = find_to_change(file.document, "brains");
    if (brains == nullptr) {
      return;
    }
    for (Node& brain : brains->items) {
      Node* tree = find_to_change(brain, "tree");
      if (tree != nullptr && is_tree_file(tree->text)) {
        const Node main_brain{Node::Kind::scalar, tree->at, load(file.name, *tree)};
        *tree = entry("run", entry("brain", main_brain));
      }
    }
  }

  std::vector<Node> take() { return std::move(documents_); }

 private:
  static Node entry(const std::string& key, const Node& value) {
    return {Node::Kind::map, value.at, {}, false, {value}, {{Node::Kind::scalar, value.at, key}}};
  }

  /// Returns the brain that the file's main tree has become.
  std::string load(const std::string& from, const Node& use) {
    const auto [main_brain, is_new] = main_brains_.try_emplace(path_from(from, use));
    if (is_new) {
      Includer includer(folder_, source_, count_);
      includer.follow(from, use, true);
      std::vector<ReadFile> files = includer.take();
      const TreeNames names = qualified_names(files, main_brains_.size());
      main_brain->second = names.at(choose_main_tree(files, use));
      for (ReadFile& file : files) {
        qualify_trees(file.document, names);
        documents_.push_back(std::move(file.document));
      }
    }
    return main_brain->second;
  }

  const std::string& folder_;
  const ByteSource& source_;
  std::size_t& count_;
  std::map<std::string, std::string> main_brains_;
  std::vector<Node> documents_;
};

}  // namespace

std::vector<Node> link_trees(std::vector<ReadFile> files, const std::string& folder,
                             const ByteSource& source, std::size_t& count) {
  TreeLinker linker(folder, source, count);
  std::vector<Node> documents;
  for (ReadFile& file : files) {
    linker.link(file);
    documents.push_back(std::move(file.document));
  }
  for (Node& document : linker.take()) {
    documents.push_back(std::move(document));
  }
  return documents;
}

}  // namespace throng::sim
