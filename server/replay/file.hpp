/// An open file or folder, for the few things that the log needs and the standard library lacks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace throng::replay {

/// A path that is wrong throws an InputError, and a system that fails an EnvironmentError.
class File {
 public:
  enum class Access : std::uint8_t {
    /// A regular file.
    read,
    /// Makes the file, or empties it.
    replace,
    folder,
  };

  File(std::string path, Access access);
  File(File&& other) noexcept;
  File& operator=(File&& other) = delete;
  ~File();

  const std::string& path() const { return path_; }
  std::uint64_t size() const;

  /// Fewer than `count` bytes only at the end of the file.
  std::string read(std::uint64_t offset, std::size_t count) const;

  /// Nothing is buffered: once this returns, the bytes outlive the process.
  void append(std::string_view bytes);

  /// Once this returns, what was written outlives a power cut.
  void sync();

  void rename(std::string path);
  /// Nothing may be appended after this. False if the system refuses.
  bool try_to_cut(std::uint64_t size) const;

  /// Takes a lock that ends when this is closed or the process dies. False if another holds it.
  bool try_lock();

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::string path_;
  int descriptor_;
};

}  // namespace throng::replay
