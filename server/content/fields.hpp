/// Typed reading of nodes. A bad value is reported and a harmless one returned in its place, so
/// that reading goes on and finds the other faults too.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "content/diagnostics.hpp"
#include "content/name_list.hpp"
#include "content/node.hpp"
#include "core/vec.hpp"

namespace throng::content {

/// Both ends are allowed.
struct Range {
  float least;
  float most;
};

constexpr Range any_number{-1e30F, 1e30F};
constexpr Range any_distance{0, max_coordinate_m};
constexpr Range any_duration{0, 1e9F};

constexpr std::size_t max_name_bytes = 128;

/// Null unless the whole text is a finite decimal number.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

/// In each of these, `what` names the value in errors.
float read_number(const Node& node, std::string_view what, Range range, Diagnostics& faults);
std::string read_text(const Node& node, std::string_view what, Diagnostics& faults);
/// One of a list of names that the author makes up, in which a comma shows that brackets are
/// missing.
std::string read_listed_name(const Node& node, std::string_view what, Diagnostics& faults);
Vec3 read_point(const Node& node, std::string_view what, Diagnostics& faults);

/// The place in `names` of the name that the node holds. `kind` says what they are names of.
std::optional<std::size_t> read_choice(const Node& node, std::string_view kind,
                                       std::span<const std::string> names, Diagnostics& faults);
std::optional<std::size_t> read_choice(const Node& node, std::string_view kind,
                                       const NameList& names, Diagnostics& faults);

/// The items of a list. A lone value counts as a list of one, and null or nothing as an empty one.
std::span<const Node> read_list(const Node* node);

/// A definition: a name that the author chose, and its body.
struct Entry {
  const Node* name;
  const Node* body;
};

/// The entries of a map from names to definitions. Null or nothing counts as an empty one.
std::vector<Entry> read_entries(const Node* node, std::string_view what, Diagnostics& faults);

/// Reads a map with known keys. When it is destroyed, it reports the keys that nobody asked for.
class Fields {
 public:
  Fields(const Node& node, std::string_view what, Diagnostics& faults);
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;
  ~Fields();

  Diagnostics& faults() const { return faults_; }
  const Location& at() const { return node_.at; }

  /// Null if the key is absent.
  const Node* optional(std::string_view key);
  const Node* required(std::string_view key);

  /// A nested map, which may be absent. Errors call it `what`, or else by its key.
  Fields section(std::string_view key, std::string_view what = {});

  float number(std::string_view key, float fallback, Range range);
  std::uint64_t whole_number(std::string_view key, std::uint64_t fallback, std::uint64_t least,
                             std::uint64_t most);
  bool flag(std::string_view key, bool fallback);
  /// The place among `choices` of the key's value; 0 if it is absent.
  std::size_t choice(std::string_view key, std::span<const std::string_view> choices);

 private:
  const Node& node_;
  std::string what_;
  Diagnostics& faults_;
  std::vector<std::string> asked_;
};

}  // namespace throng::content
