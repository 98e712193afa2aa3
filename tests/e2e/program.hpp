/// Runs the real `throng`, as a user's shell would.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "support/folders.hpp"

namespace throng::test {

using Arguments = std::vector<std::string>;

struct Outcome {
  /// The exit code, or 128 and the signal that ended it.
  int code = 0;
  std::string out;
  std::string err;
  double cpu_s = 0;
  /// It is at least what this process had when it started the other.
  std::uint64_t peak_bytes = 0;
};

struct Launch {
  /// Each is NAME=VALUE. No THRONG_ variable but the cache's is inherited.
  std::vector<std::string> variables;
  /// Where stdout goes, if it is not to be kept.
  std::string stdout_path;
  /// Makes stdout a pipe that nobody reads.
  bool has_closed_pipe = false;
  /// Writes past this size fail, as they do on a full disk. 0 for no limit.
  std::uint64_t max_file_bytes = 0;
  /// The path of another program than `throng`.
  std::string program;
  /// Caps on what it may allocate, and on the processor's time, after which it is killed. 0 for
  /// none. The first does not hold under a sanitizer, which maps terabytes.
  std::uint64_t max_data_bytes = 0;
  std::uint64_t max_cpu_s = 0;
};

/// It is killed if it outlives this object, or this process.
class Program {
 public:
  explicit Program(const Arguments& arguments, const Launch& launch = {});
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// Waits until stdout or stderr has a line that holds `text`, and returns what follows that on
  /// its line. Throws if the program ends first.
  std::string wait_for(const std::string& text);

  /// The address of a server, once it is ready.
  std::string address() { return wait_for("listening on "); }

  pid_t id() const { return process_; }

  /// All of stderr so far.
  std::string log() const;
  void signal(int signal);

  Outcome finish();
  Outcome stop(int signal);

 private:
  bool has_ended(int wait_options);

  ScratchFolder folder_;
  pid_t process_ = 0;
  /// Without its text, until `finish`.
  Outcome outcome_;
};

std::string program_path();

Outcome run_throng(const Arguments& arguments, const Launch& launch = {});

/// A line of JSON that the program wrote, which must be valid.
class Json {
 public:
  explicit Json(const std::string& line);

  /// `path` is a field's name, or several with slashes between. Each throws if the field is missing
  /// or of another type.
  std::uint64_t count(const std::string& path) const;
  double number(const std::string& path) const;
  std::string text(const std::string& path) const;
  bool flag(const std::string& path) const;
  /// Of a list.
  std::size_t size(const std::string& path) const;

  /// The fields' names in their order, with spaces between.
  std::string names() const;

 private:
  std::string line_;
};

std::vector<Json> json_lines(const std::string& text);

/// Runs the program with `--json`. Throws, with its stderr, unless it exits with 0.
Json run_for_json(Arguments arguments);

}  // namespace throng::test
