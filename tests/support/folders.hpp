/// Where tests find files, and where they may write their own.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace throng::test {

/// A new, empty folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string path(std::string_view name) const;

  /// Writes a file, and any folders above it. Returns its path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::string root_;
};

/// A file of the project, by its path from the checkout's root.
std::string source_path(std::string_view name);

/// A file of the public test data, which is in $THRONG_TEST_DATA or ../shared/data. Where that
/// folder is absent, this tells CTest that the test is skipped, and the test should return.
std::optional<std::string> public_data(std::string_view name);

}  // namespace throng::test
