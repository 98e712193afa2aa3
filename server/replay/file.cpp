#include "replay/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "core/error.hpp"

namespace throng::replay {
namespace {

int flags_for(File::Access access) {
  switch (access) {
    case File::Access::read:
      // Opening a pipe would otherwise wait for a writer.
      return O_RDONLY | O_NONBLOCK;
    case File::Access::replace:
      return O_WRONLY | O_CREAT | O_TRUNC;
    case File::Access::folder:
      break;
  }
  return O_RDONLY | O_DIRECTORY;
}

}  // namespace

File::File(std::string path, Access access)
    : path_(std::move(path)),
      descriptor_(::open(path_.c_str(), flags_for(access) | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) {
    const int code = errno;
    const std::string message =
        fmt::format("{}: cannot open it: {}", path_, std::generic_category().message(code));
    if (is_path_fault(code)) {
      throw InputError(message + "; check the path");
    }
    throw EnvironmentError(message);
  }
  struct stat status {};
  if (access == Access::read && ::fstat(descriptor_, &status) == 0 && !S_ISREG(status.st_mode)) {
    ::close(descriptor_);
    throw InputError(path_ + ": it is not a regular file; save the log to one first");
  }
}

File::File(File&& other) noexcept
    : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

File::~File() {
  if (descriptor_ >= 0) {
    ::close(descriptor_);
  }
}

std::uint64_t File::size() const {
  struct stat status {};
  if (::fstat(descriptor_, &status) != 0) {
    fail("read");
  }
  return status.st_size;
}

std::string File::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  std::size_t done = 0;
  while (done < count) {
    const ssize_t got =
        ::pread(descriptor_, &bytes[done], count - done, static_cast<off_t>(offset + done));
    if (got == 0) {
      break;
    }
    if (got > 0) {
      done += got;
    } else if (errno != EINTR) {
      fail("read");
    }
  }
  bytes.resize(done);
  return bytes;
}

void File::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno != EINTR) {
      fail("write");
    }
  }
}

void File::sync() {
  // A pipe or a device has nothing to sync.
  if (::fsync(descriptor_) != 0 && errno != EINVAL) {
    fail("write");
  }
}

void File::rename(std::string path) {
  if (std::rename(path_.c_str(), path.c_str()) != 0) {
    fail("rename");
  }
  path_ = std::move(path);
}

bool File::try_to_cut(std::uint64_t size) const {
  return ::ftruncate(descriptor_, static_cast<off_t>(size)) == 0;
}

bool File::try_lock() {
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {
    return true;
  }
  if (errno != EWOULDBLOCK) {
    fail("lock");
  }
  return false;
}

void File::fail(std::string_view action) const {
  throw EnvironmentError(fmt::format("{}: cannot {} the log: {}", path_, action,
                                     std::generic_category().message(errno)));
}

}  // namespace throng::replay
