#include "content/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <system_error>
#include <tuple>

#include "core/error.hpp"

namespace throng::content {
namespace {

constexpr const char* own_descriptors = "/proc/self/fd";

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat old {};
  const bool exists = ::lstat(path_.c_str(), &old) == 0;
  // Renaming would replace even a file that may not be written to.
  if (exists ? S_ISREG(old.st_mode) && ::access(path_.c_str(), W_OK) != 0 : errno != ENOENT) {
    fail();
  }
  // A device, a pipe or a link must be written through: renaming would replace the thing itself.
  if (exists && !S_ISREG(old.st_mode)) {
    file_.reset(std::fopen(path_.c_str(), "wbe"));
  } else {
    open_draft();
  }
  if (!file_) {
    fail();
  }
  if (exists && !draft_.empty()) {
    // Only root may give a file away.
    std::ignore = ::fchown(::fileno(file_.get()), old.st_uid, old.st_gid);
    ::fchmod(::fileno(file_.get()), old.st_mode & ACCESSPERMS);
  }
}

/// Where the system can make a file with no name, a process that is killed leaves nothing behind.
void OutputFile::open_draft() {
  // Processes that share a folder may have the same id, in containers.
  std::uint64_t mark = 0;
  if (::getentropy(&mark, sizeof(mark)) != 0) {
    fail();
  }
  const std::filesystem::path folder = std::filesystem::path(path_).parent_path() / ".";
  draft_ = folder / fmt::format(".throng-{:016x}.part", mark);
  const int nameless = ::access(own_descriptors, F_OK) == 0
                           ? ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE)
                           : -1;
  is_nameless_ = nameless >= 0;
  file_.reset(is_nameless_ ? ::fdopen(nameless, "wb") : std::fopen(draft_.c_str(), "wbxe"));
}

OutputFile::~OutputFile() {
  if (!draft_.empty()) {
    std::remove(draft_.c_str());
  }
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) != 1) {
    fail();
  }
}

void OutputFile::close() {
  const std::string own = fmt::format("{}/{}", own_descriptors, ::fileno(file_.get()));
  if (is_nameless_ &&
      ::linkat(AT_FDCWD, own.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
    fail();
  }
  if (std::fclose(file_.release()) != 0 ||
      (!draft_.empty() && std::rename(draft_.c_str(), path_.c_str()) != 0)) {
    fail();
  }
  draft_.clear();
}

void OutputFile::fail() const {
  const int code = errno;
  const std::string message =
      fmt::format("{}: cannot write the file: {}", path_, std::generic_category().message(code));
  if (is_path_fault(code)) {
    throw InputError(message + "; name a file in a folder that exists");
  }
  throw EnvironmentError(code == EACCES && !draft_.empty()
                             ? message + "; a new file must be allowed in its folder"
                             : message);
}

}  // namespace throng::content
