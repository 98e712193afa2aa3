#include "support/folders.hpp"

#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "content/files.hpp"
#include "core/error.hpp"

namespace throng::test {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() : root_(fs::temp_directory_path() / "throng-test-XXXXXX") {
  if (::mkdtemp(root_.data()) == nullptr) {
    throw EnvironmentError("cannot make the folder " + root_);
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string ScratchFolder::path(std::string_view name) const {
  return fs::path(root_) / name;
}

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  const fs::path file = path(name);
  fs::create_directories(file.parent_path());
  content::write_file(file, bytes);
  return file;
}

std::string source_path(std::string_view name) {
  return fs::path(THRONG_SOURCE_DIR) / name;
}

std::optional<std::string> public_data(std::string_view name) {
  const char* chosen = std::getenv("THRONG_TEST_DATA");
  const fs::path folder = chosen != nullptr ? chosen : source_path("../shared/data");
  if (!fs::is_directory(folder)) {
    std::puts("SKIPPED: the public test data is absent; set THRONG_TEST_DATA to its folder");
    return std::nullopt;
  }
  return folder / name;
}

}  // namespace throng::test
