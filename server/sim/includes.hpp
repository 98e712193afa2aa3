/// Reading one file of a world, and all that it includes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "content/node.hpp"
#include "sim/documents.hpp"

namespace throng::sim {

struct ReadFile {
  std::string name;
  content::Node document;
  /// A tree file's `main_tree_to_execute`.
  content::Node main_tree;
};

[[noreturn]] void refuse_document(const content::Node& place, std::string_view cause);

/// Null if the map lacks the key.
content::Node* find_to_change(content::Node& map, std::string_view key);

/// Of a file that `file` names.
std::string path_from(const std::string& file, const content::Node& relative);

class Includer {
 public:
  /// `count` is of the files that the whole world has read.
  Includer(const std::string& folder, const ByteSource& source, std::size_t& count)
      : folder_(folder), source_(source), count_(count) {}

  void add(const std::string& name, const std::string& text, bool is_xml);
  void follow(const std::string& from, const content::Node& include, bool is_xml);
  std::vector<ReadFile> take() { return std::move(files_); }

 private:
  const std::string& folder_;
  const ByteSource& source_;
  std::size_t& count_;
  std::vector<std::string> read_;
  std::vector<std::string> open_;
  std::vector<ReadFile> files_;
};

}  // namespace throng::sim
