#include "sim/documents.hpp"

#include <filesystem>
#include <map>

#include "content/embedded.hpp"
#include "content/files.hpp"
#include "core/error.hpp"
#include "sim/tree_linker.hpp"

namespace throng::sim {

namespace fs = std::filesystem;
using content::Node;

std::string read_world_bytes(const std::string& path) {
  constexpr std::size_t max_bytes = std::size_t{64} << 20U;
  return content::read_file(path, max_bytes);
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
  Documents documents;
  documents.own = link_trees(includer.take(), folder, source, count);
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
