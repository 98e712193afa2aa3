#include "authoring/starter.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "authoring/descriptions.hpp"
#include "content/embedded.hpp"
#include "core/error.hpp"

namespace throng::authoring {
namespace {

namespace fs = std::filesystem;

struct StarterFile {
  std::string path;
  std::string text;
};

std::vector<StarterFile> starter_files(const fs::path& folder) {
  std::vector<StarterFile> files;
  for (const std::string name : {"world.yaml", "world.test.yaml"}) {
    files.push_back(
        {folder / name, std::string(content::embedded_file("starter/" + name).value())});
  }
  files.push_back({folder / "world.schema.json", describe_schema()});
  return files;
}

void make_folder(const std::string& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error == std::errc::not_a_directory || error == std::errc::file_exists) {
    throw InputError(fmt::format("{}: a file is in the way of this folder; name another", folder));
  }
  if (error) {
    throw EnvironmentError(fmt::format("{}: cannot make this folder: {}", folder, error.message()));
  }
}

/// It fails on a file that has appeared since the check. It adds to `made` even if it fails later.
bool create_file(const StarterFile& file, std::vector<std::string>& made) {
  std::FILE* stream = std::fopen(file.path.c_str(), "wbx");
  if (stream == nullptr) {
    return false;
  }
  made.push_back(file.path);
  const bool is_written =
      std::fwrite(file.text.data(), 1, file.text.size(), stream) == file.text.size();
  return std::fclose(stream) == 0 && is_written;
}

}  // namespace

std::vector<std::string> write_starter(const std::string& folder) {
  const std::vector<StarterFile> files = starter_files(folder);
  std::error_code ignored;
  for (const StarterFile& file : files) {
    if (fs::exists(fs::symlink_status(file.path, ignored))) {
      throw InputError(fmt::format(
          "{} is already there, so nothing was written; name another folder, or move it",
          file.path));
    }
  }
  make_folder(folder);
  std::vector<std::string> made;
  for (const StarterFile& file : files) {
    if (!create_file(file, made)) {
      const std::string cause = std::generic_category().message(errno);
      for (const std::string& path : made) {
        fs::remove(path, ignored);
      }
      throw EnvironmentError(fmt::format("{}: cannot write this file: {}", file.path, cause));
    }
  }
  return made;
}

}  // namespace throng::authoring
