/// A world file and all that it includes, parsed.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "content/node.hpp"

namespace throng::sim {

/// The name under which a package keeps the stock brains. No include can have it.
constexpr std::string_view stock_brains_name = "./stock/brains.yaml";
/// The file at which their nodes are placed.
constexpr std::string_view stock_brains_title = "the stock brains";

struct Documents {
  /// The world file first, and each file before those that it includes.
  std::vector<content::Node> own;
  content::Node stock;
  /// The bytes of a file that one of them names. It is good while the source is.
  std::function<std::string(const content::Node& name)> read_named;
};

/// Gives a file's bytes by its path from the world file's folder, or throws an InputError.
using ByteSource = std::function<std::string(const std::string& name)>;

/// Throws an InputError for a file that cannot be read, or is too large.
std::string read_world_bytes(const std::string& path);

/// Whether a file holds behaviour trees as XML: its extension is .xml or .btproj, in any case.
bool is_tree_file(std::string_view path);

/// `folder` is put before the files' names in errors. A file that is included twice is read once; a
/// cycle of includes is an error.
///
/// A tree file that is `main` or is included gives a brain for each tree. A brain written
/// `tree: FILE` becomes a `run` of that file's main tree, and the trees of the file and its
/// includes become brains named `FILE#ID`.
Documents read_documents(const std::string& main, const std::string& folder,
                         const ByteSource& bytes);

/// The same from the disk, with this program's stock brains.
Documents read_documents(const std::string& path);

}  // namespace throng::sim
