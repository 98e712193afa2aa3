#include "cli/output.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "core/error.hpp"

namespace throng::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view erase_line = "\r\x1B[K";

std::function<void(std::string_view)> note_taker;

bool put(std::string_view text, std::FILE* stream) {
  return text.empty() || std::fwrite(text.data(), text.size(), 1, stream) == 1;
}

bool is_same_file(const std::string& first, const std::string& second) {
  std::error_code error;
  if (fs::exists(first, error)) {
    return fs::is_regular_file(first, error) && fs::equivalent(first, second, error);
  }
  const auto resolve = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path, error), error);
  };
  return resolve(first) == resolve(second) && !error;
}

}  // namespace

void print(std::string_view text) {
  if (!put(text, stdout) || std::fflush(stdout) != 0) {
    throw EnvironmentError("cannot write to stdout: " + std::generic_category().message(errno));
  }
}

void divert_notes(std::function<void(std::string_view)> take) {
  note_taker = std::move(take);
}

void note(std::string_view line) {
  if (note_taker) {
    return note_taker(line);
  }
  put(fmt::format("{}\n", line), stderr);
}

void note_error(std::string_view cause) {
  note(fmt::format("error: {}", cause));
}

bool is_terminal(std::FILE* stream) {
  const char* kind = std::getenv("TERM");
  return ::isatty(::fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void require_distinct_files(std::initializer_list<std::string> paths) {
  for (const auto* first = paths.begin(); first != paths.end(); ++first) {
    for (const auto* second = first + 1; second != paths.end(); ++second) {
      if (!first->empty() && !second->empty() && is_same_file(*first, *second)) {
        throw InputError(fmt::format(
            "{}: the same file is named twice, and would be overwritten; choose another name",
            *second));
      }
    }
  }
}

ProgressBar::ProgressBar(std::string label, std::string unit)
    : label_(std::move(label)),
      unit_(std::move(unit)),
      redraws_(is_terminal(stderr) && !note_taker) {}

ProgressBar::~ProgressBar() {
  if (redraws_ && shown_step_ > 0) {
    put(erase_line, stderr);
  }
}

void ProgressBar::update(std::uint64_t done, std::uint64_t total) {
  constexpr std::uint64_t width = 32;
  const std::uint64_t steps = redraws_ ? 100 : 4;
  if (total == 0 || done * steps / total == shown_step_) {
    return;
  }
  shown_step_ = done * steps / total;
  const std::string line =
      fmt::format("{} [{:<{}}] {}/{} {}", label_, std::string(done * width / total, '#'), width,
                  done, total, unit_);
  if (redraws_) {
    put(fmt::format("{}{}", erase_line, line), stderr);
  } else {
    note(line);
  }
  if (redraws_ && done == total) {
    put(erase_line, stderr);
  }
}

}  // namespace throng::cli
