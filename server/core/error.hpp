/// The two kinds of fault that are not bugs. A message names the place, the cause and the remedy.
#pragma once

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

}  // namespace throng::inline core
