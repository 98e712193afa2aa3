#include "sim/documents.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "content/fields.hpp"
#include "content/files.hpp"
#include "core/error.hpp"

namespace throng::sim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_include_depth = 32;
constexpr std::size_t max_files = 4096;

class Includer {
 public:
  Includer(const std::string& folder, const TextSource& source)
      : folder_(folder), source_(source) {}

  void add(const std::string& name, const std::string& text) {
    read_.push_back(name);
    open_.push_back(name);
    documents_.push_back(content::parse_document(fs::path(folder_) / name, text));
    const auto listed = content::read_list(documents_.back().find("include"));
    for (const content::Node& include : std::vector(listed.begin(), listed.end())) {
      follow(name, include);
    }
    open_.pop_back();
  }

  std::vector<content::Node> take() { return std::move(documents_); }

 private:
  void follow(const std::string& from, const content::Node& include) {
    const auto fault = [&](std::string_view cause) {
      return InputError(fmt::format("{}: {}", include.at.to_string(), cause));
    };
    if (include.text.empty()) {
      throw fault("include takes the names of files");
    }
    const std::string name = (fs::path(from).parent_path() / include.text).lexically_normal();
    if (content::position_of(open_, name) < open_.size()) {
      throw fault(fmt::format("'{}' ends up including itself; remove this include", name));
    }
    if (content::position_of(read_, name) < read_.size()) {
      return;
    }
    if (open_.size() == max_include_depth || read_.size() == max_files) {
      throw fault(
          fmt::format("a world may include {} files, {} deep", max_files, max_include_depth));
    }
    std::string text;
    try {
      text = source_(name);
    } catch (const InputError& error) {
      throw fault(error.what());
    }
    add(name, text);
  }

  const std::string& folder_;
  const TextSource& source_;
  std::vector<std::string> read_;
  std::vector<std::string> open_;
  std::vector<content::Node> documents_;
};

}  // namespace

std::string read_world_text(const std::string& path) {
  constexpr std::size_t max_bytes = std::size_t{64} << 20U;
  return content::decode_text(content::read_file(path, max_bytes));
}

Documents read_documents(const std::string& main, const std::string& folder,
                         const TextSource& source) {
  Includer includer(folder, source);
  includer.add(main, source(main));
  return {includer.take(),
          content::parse_document("the stock brains", source(std::string(stock_brains_name)))};
}

}  // namespace throng::sim
