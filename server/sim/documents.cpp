#include "sim/documents.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <set>

#include "content/embedded.hpp"
#include "content/fields.hpp"
#include "content/files.hpp"
#include "content/skill_table.hpp"
#include "content/tree_xml.hpp"
#include "core/error.hpp"

namespace throng::sim {
namespace {

namespace fs = std::filesystem;
using content::Node;

constexpr std::size_t max_include_depth = 32;
constexpr std::size_t max_files = 4096;

[[noreturn]] void refuse_document(const Node& place, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", place.at.to_string(), cause));
}

Node* find_to_change(Node& map, std::string_view key) {
  const Node* found = map.find(key);
  return found != nullptr ? &map.items[static_cast<std::size_t>(found - map.items.data())]
                          : nullptr;
}

std::string path_from(const std::string& file, const Node& relative) {
  return (fs::path(file).parent_path() / relative.text).lexically_normal();
}

std::string extension_of(std::string_view path) {
  std::string extension = fs::path(path).extension();
  for (char& letter : extension) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return extension;
}

bool is_table_file(std::string_view path) {
  return extension_of(path) == ".csv" || extension_of(path) == ".tsv";
}

struct ReadFile {
  std::string name;
  Node document;
  /// A tree file's `main_tree_to_execute`.
  Node main_tree;
};

/// Reads one file and all that it includes.
class Includer {
 public:
  /// `count` is of the files that the whole world has read.
  Includer(const std::string& folder, const ByteSource& source, std::size_t& count)
      : folder_(folder), source_(source), count_(count) {}

  void add(const std::string& name, const std::string& text, bool is_xml) {
    ++count_;
    read_.push_back(name);
    open_.push_back(name);
    const std::string path = fs::path(folder_) / name;
    if (is_xml) {
      content::TreeFile trees = content::parse_tree_file(path, text);
      files_.push_back({name, std::move(trees.document), std::move(trees.main_tree)});
    } else if (open_.size() > 1 && is_table_file(name)) {
      files_.push_back({name, content::parse_skill_table(path, text)});
    } else {
      files_.push_back({name, content::parse_document(path, text)});
    }
    // `skills: FILE` is short for including it.
    Node* skills = find_to_change(files_.back().document, "skills");
    const Node table = skills != nullptr && is_table_file(skills->text)
                           ? std::exchange(*skills, Node{.at = skills->at})
                           : Node();
    const auto listed = content::read_list(files_.back().document.find("include"));
    for (const Node& include : std::vector(listed.begin(), listed.end())) {
      // XML can include only XML, whatever the file is called.
      follow(name, include, is_xml || is_tree_file(include.text));
    }
    if (!table.text.empty()) {
      follow(name, table, false);
    }
    open_.pop_back();
  }

  void follow(const std::string& from, const Node& include, bool is_xml) {
    if (include.text.empty()) {
      refuse_document(include, "include takes the names of files");
    }
    const std::string name = path_from(from, include);
    if (content::position_of(open_, name) < open_.size()) {
      refuse_document(include,
                      fmt::format("'{}' ends up including itself; remove this include", name));
    }
    if (content::position_of(read_, name) < read_.size()) {
      return;
    }
    if (open_.size() == max_include_depth || count_ == max_files) {
      refuse_document(include, fmt::format("a world may include {} files, {} deep", max_files,
                                           max_include_depth));
    }
    std::string text;
    try {
      text = source_(name);
    } catch (const InputError& error) {
      refuse_document(include, error.what());
    }
    add(name, text, is_xml);
  }

  std::vector<ReadFile> take() { return std::move(files_); }

 private:
  const std::string& folder_;
  const ByteSource& source_;
  std::size_t& count_;
  std::vector<std::string> read_;
  std::vector<std::string> open_;
  std::vector<ReadFile> files_;
};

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

std::string read_world_bytes(const std::string& path) {
  constexpr std::size_t max_bytes = std::size_t{64} << 20U;
  return content::read_file(path, max_bytes);
}

bool is_tree_file(std::string_view path) {
  return extension_of(path) == ".xml" || extension_of(path) == ".btproj";
}

Documents read_documents(const std::string& main, const std::string& folder,
                         const ByteSource& bytes) {
  // By the path that errors show.
  std::map<std::string, std::string> names;
  const ByteSource source = [&](const std::string& name) {
    names.emplace(fs::path(folder) / name, name);
    return content::decode_text(bytes(name));
  };
  std::size_t count = 0;
  Includer includer(folder, source, count);
  includer.add(main, source(main), is_tree_file(main));
  TreeLinker linker(folder, source, count);
  Documents documents;
  for (ReadFile& file : includer.take()) {
    linker.link(file);
    documents.own.push_back(std::move(file.document));
  }
  for (Node& document : linker.take()) {
    documents.own.push_back(std::move(document));
  }
  documents.stock = content::parse_document(std::string(stock_brains_title),
                                            source(std::string(stock_brains_name)));
  documents.read_named = [names, bytes](const Node& name) {
    const auto naming = names.find(*name.at.file);
    if (name.text.empty() || naming == names.end()) {
      throw InputError("this must be the name of a file");
    }
    return bytes(path_from(naming->second, name));
  };
  return documents;
}

Documents read_documents(const std::string& path) {
  const fs::path folder = fs::path(path).parent_path();
  return read_documents(fs::path(path).filename(), folder, [folder](const std::string& name) {
    return name == stock_brains_name
               ? std::string(content::embedded_file("stock/brains.yaml").value())
               : read_world_bytes(folder / name);
  });
}

}  // namespace throng::sim
