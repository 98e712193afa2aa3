#include "content/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "core/error.hpp"
#include "core/hash.hpp"

namespace throng::content {
namespace {

constexpr std::size_t max_listed_faults = 1000;
constexpr std::size_t max_listed_names = 16;
constexpr std::size_t max_quoted_bytes = 80;
constexpr std::size_t max_edits = 3;

/// The fewest insertions, deletions and replacements that turn one text into the other; or `enough`
/// if it takes as many or more.
std::size_t edit_distance(std::string_view from, std::string_view to, std::size_t enough) {
  if (std::max(from.size(), to.size()) - std::min(from.size(), to.size()) >= enough) {
    return enough;
  }
  const auto same = static_cast<std::size_t>(
      std::mismatch(from.begin(), from.end(), to.begin(), to.end()).first - from.begin());
  from.remove_prefix(same);
  to.remove_prefix(same);
  std::array<std::uint8_t, max_quoted_bytes + max_edits + 1> room{};
  const std::span costs = std::span(room).first(to.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : from) {
    int diagonal = costs[0]++;
    for (std::size_t index = 0; index < to.size(); ++index) {
      const int replaced = diagonal + (letter == to[index] ? 0 : 1);
      diagonal = costs[index + 1];
      costs[index + 1] =
          static_cast<std::uint8_t>(std::min({replaced, diagonal + 1, costs[index] + 1}));
    }
    if (*std::min_element(costs.begin(), costs.end()) >= enough) {
      return enough;
    }
  }
  return costs.back();
}

/// Whether it is the name with a word before or after it, or the usual name for the same thing.
bool is_akin(std::string_view name, std::string_view candidate) {
  const std::size_t rest = candidate.size() - name.size();
  return (name == "health" && candidate == "hp") ||
         (candidate.size() > name.size() &&
          ((candidate.starts_with(name) && candidate[name.size()] == '_') ||
           (candidate.ends_with(name) && candidate[rest - 1] == '_')));
}

std::string hint(std::string_view name, std::span<const std::string> known) {
  constexpr std::size_t max_akin = 3;
  std::vector<std::string_view> akin;
  const std::string* nearest = nullptr;
  std::size_t least = std::min(max_edits, name.size() / 2) + 1;
  for (const std::string& candidate : known) {
    if (const std::size_t edits = edit_distance(name, candidate, least); edits < least) {
      least = edits;
      nearest = &candidate;
    }
    if (akin.size() < max_akin && is_akin(name, candidate) &&
        std::find(akin.begin(), akin.end(), candidate) == akin.end()) {
      akin.push_back(candidate);
    }
  }
  // A single slip of the finger is likelier still.
  if (!akin.empty() && (nearest == nullptr || least > 1)) {
    return fmt::format("did you mean '{}'?", fmt::join(akin, "' or '"));
  }
  if (nearest != nullptr) {
    return fmt::format("did you mean '{}'?", *nearest);
  }
  std::string list;
  for (const std::string& candidate : known.first(std::min(known.size(), max_listed_names))) {
    list += (list.empty() ? "choose from " : ", ") + candidate;
  }
  return known.empty() ? "none is defined"
                       : list + (known.size() > max_listed_names ? ", ..." : "");
}

}  // namespace

std::string Location::to_string() const {
  return line == 0 ? *file : fmt::format("{}:{}:{}", *file, line, column);
}

void Diagnostics::error(const Location& at, std::string_view message) {
  ++reports_;
  const std::string line = fmt::format("{}: {}", at.to_string(), message);
  if (seen_.insert(hash_bytes(line)).second && error_count_++ < max_listed_faults) {
    const std::size_t file = position_of(files_, *at.file);
    if (file == files_.size()) {
      files_.push_back(*at.file);
    }
    errors_.push_back({{file, at.line, at.column}, line});
  }
}

void Diagnostics::warning(const Location& at, std::string_view message) {
  const std::string line = fmt::format("{}: warning: {}", at.to_string(), message);
  if (warnings_.size() < max_listed_faults && seen_.insert(hash_bytes(line)).second) {
    warnings_.push_back(line);
  }
}

void Diagnostics::throw_if_errors() const {
  std::string lines;
  std::vector<Error> sorted = errors_;
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const Error& a, const Error& b) { return a.place < b.place; });
  for (const Error& error : sorted) {
    lines += (lines.empty() ? "" : "\n") + error.line;
  }
  if (error_count_ > errors_.size()) {
    lines += fmt::format("\nand {} more errors", error_count_ - errors_.size());
  }
  if (error_count_ > 0) {
    throw InputError(lines);
  }
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         std::span<const std::string> known) {
  std::size_t cut = std::min(name.size(), max_quoted_bytes);
  while (cut > 0 && cut < name.size() && (static_cast<unsigned char>(name[cut]) >> 6U) == 2) {
    --cut;  // not inside a UTF-8 sequence
  }
  name = name.substr(0, cut);
  return fmt::format("there is no {} named '{}'; {}", kind, name, hint(name, known));
}

std::size_t position_of(std::span<const std::string> names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) - names.begin();
}

}  // namespace throng::content
