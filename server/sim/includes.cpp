#include "sim/includes.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "content/fields.hpp"
#include "content/files.hpp"
#include "content/skill_table.hpp"
#include "content/tree_xml.hpp"
#include "core/error.hpp"

namespace throng::sim {
namespace {

namespace fs = std::filesystem;
using content::extension_of;
using content::Node;

constexpr std::size_t max_include_depth = 32;
constexpr std::size_t max_files = 4096;

bool is_table_file(std::string_view path) {
  return extension_of(path) == ".csv" || extension_of(path) == ".tsv";
}

}  // namespace

bool is_tree_file(std::string_view path) {
  return extension_of(path) == ".xml" || extension_of(path) == ".btproj";
}

void refuse_document(const Node& place, std::string_view cause) {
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

void Includer::add(const std::string& name, const std::string& text, bool is_xml) {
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

void Includer::follow(const std::string& from, const Node& include, bool is_xml) {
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

}  // namespace throng::sim
