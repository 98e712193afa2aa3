/// The two kinds of fault that are not bugs. A message names the place, the cause and the remedy.
#pragma once

#include <cerrno>
#include <stdexcept>

namespace throng::inline core {

/// What the user gave is wrong: a file, a flag or a command. The program exits with 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The machine failed us: a full disk, a port in use. The program exits with 3.
class EnvironmentError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Whether a system call failed for the path that it was given, which makes an InputError.
constexpr bool is_path_fault(int error_number) {
  return error_number == ENOENT || error_number == ENOTDIR || error_number == EISDIR ||
         error_number == ENAMETOOLONG;
}

}  // namespace throng::inline core
