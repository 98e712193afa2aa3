/// A file that is written whole or not at all: until it is closed, what was at its path stays.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace throng::content {

/// Each call throws an InputError if the path cannot name a file (its folder is missing, or it is a
/// folder), and an EnvironmentError if the system refuses.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void close();

 private:
  void open_draft();
  [[noreturn]] void fail() const;

  std::string path_;
  /// Where it is before it takes the path's place. Empty if it is written to the path itself.
  std::string draft_;
  /// Whether it has yet to be given even that name.
  bool is_nameless_ = false;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, &std::fclose};
};

}  // namespace throng::content
