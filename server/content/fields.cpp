#include "content/fields.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "content/key_census.hpp"

namespace throng::content {
namespace {

/// How a node reads in "X must be ..., not THIS".
std::string describe(const Node& node) {
  switch (node.kind) {
    case Node::Kind::scalar:
      return node.text.size() > 60 ? "this long text" : fmt::format("'{}'", node.text);
    case Node::Kind::list:
      return fmt::format("a list of {}", node.items.size());
    case Node::Kind::map:
      return "a map";
    case Node::Kind::empty:
      break;
  }
  return "empty";
}

void expected(const Node& node, std::string_view what, std::string_view wanted,
              Diagnostics& faults) {
  faults.error(node.at, fmt::format("{} must be {}, not {}", what, wanted, describe(node)));
}

template <typename Number>
std::optional<Number> parse_whole_text(std::string_view text) {
  text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  Number number{};
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool whole = parsed.ec == std::errc() && parsed.ptr == text.data() + text.size();
  return whole ? std::optional(number) : std::nullopt;
}

bool check_map(const Node& node, std::string_view what, Diagnostics& faults) {
  if (node.kind != Node::Kind::map && node.kind != Node::Kind::empty) {
    expected(node, what, "a map of keys and values", faults);
  }
  return node.kind == Node::Kind::map;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  const std::optional<double> number = parse_whole_text<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_whole_text<std::int64_t>(text);
}

float read_number(const Node& node, std::string_view what, Range range, Diagnostics& faults) {
  const std::optional<double> parsed = parse_number(node.text);
  if (parsed && std::abs(*parsed) <= any_number.most) {
    if (const auto number = static_cast<float>(*parsed);
        number >= range.least && number <= range.most) {
      return number;
    }
  }
  expected(node, what,
           range.least == any_number.least
               ? "a finite number"
               : fmt::format("a number from {} to {}", range.least, range.most),
           faults);
  return std::clamp(1.0F, range.least, range.most);
}

std::string read_text(const Node& node, std::string_view what, Diagnostics& faults) {
  if (node.text.empty()) {
    expected(node, what, "some text", faults);
  }
  return node.text;
}

std::string read_listed_name(const Node& node, std::string_view what, Diagnostics& faults) {
  if (node.text.find(',') != std::string::npos) {
    faults.error(node.at, fmt::format("{} cannot have a comma; write a list as [a, b]", what));
  }
  return read_text(node, what, faults);
}

Vec3 read_point(const Node& node, std::string_view what, Diagnostics& faults) {
  if (node.kind != Node::Kind::list || node.items.size() != 3) {
    expected(node, what, "a point, as [x, y, z]", faults);
    return {};
  }
  const auto coordinate = [&](std::size_t axis) {
    return read_number(node.items[axis], "a coordinate", {-max_coordinate_m, max_coordinate_m},
                       faults);
  };
  return {coordinate(0), coordinate(1), coordinate(2)};
}

std::optional<std::size_t> read_choice(const Node& node, std::string_view kind,
                                       std::span<const std::string> names, Diagnostics& faults) {
  if (node.kind != Node::Kind::scalar) {
    expected(node, fmt::format("the {}", kind), "a name", faults);
    return std::nullopt;
  }
  const std::size_t position = position_of(names, node.text);
  if (position == names.size()) {
    faults.error(node.at, unknown_name(kind, node.text, names));
    return std::nullopt;
  }
  return position;
}

std::optional<std::size_t> read_choice(const Node& node, std::string_view kind,
                                       const NameList& names, Diagnostics& faults) {
  // Thousands of faults, each compared with thousands of names, would take minutes.
  constexpr std::size_t most_careful_hints = 100;
  const std::size_t place = names.place_of(node.text);
  if (node.kind == Node::Kind::scalar && place < names.size()) {
    return place;
  }
  return faults.error_count() < most_careful_hints
             ? read_choice(node, kind, std::span(names), faults)
             : read_choice(node, kind, names.likely_for(node.text), faults);
}

std::span<const Node> read_list(const Node* node) {
  if (node == nullptr || node->kind == Node::Kind::empty) {
    return {};
  }
  return node->kind == Node::Kind::list ? std::span(node->items) : std::span(node, 1);
}

std::vector<Entry> read_entries(const Node* node, std::string_view what, Diagnostics& faults) {
  std::vector<Entry> entries;
  if (node != nullptr && check_map(*node, what, faults)) {
    for (std::size_t index = 0; index < node->keys.size(); ++index) {
      const Node& name = node->keys[index];
      if (name.text.empty() || name.text.size() > max_name_bytes) {
        expected(name, "a name", fmt::format("1 to {} bytes long", max_name_bytes), faults);
      } else {
        entries.push_back({&name, &node->items[index]});
      }
    }
  }
  return entries;
}

Fields::Fields(const Node& node, std::string_view what, Diagnostics& faults)
    : node_(node), what_(what), faults_(faults) {
  check_map(node, what, faults);
}

Fields::~Fields() {
  for (const Node& key : node_.keys) {
    if (position_of(asked_, key.text) == asked_.size()) {
      const bool is_cut_off = key.text.find_first_of(")]") != std::string::npos;
      faults_.error(key.at, is_cut_off ? "inside { }, a comma ends a value; quote the expression"
                                       : fmt::format("in {}, {}", what_,
                                                     unknown_name("key", key.text, asked_)));
    }
  }
}

const Node* Fields::optional(std::string_view key) {
  if (position_of(asked_, key) == asked_.size()) {
    asked_.emplace_back(key);
  }
  KeyCensus::note(what_, key);
  return node_.find(key);
}

const Node* Fields::required(std::string_view key) {
  const Node* value = optional(key);
  if (value == nullptr && (node_.kind == Node::Kind::map || node_.kind == Node::Kind::empty)) {
    faults_.error(node_.at, fmt::format("{} needs the key '{}'", what_, key));
  }
  return value;
}

Fields Fields::section(std::string_view key, std::string_view what) {
  static const Node absent;
  const Node* value = optional(key);
  return {value != nullptr ? *value : absent, what.empty() ? key : what, faults_};
}

float Fields::number(std::string_view key, float fallback, Range range) {
  KeyCensus::note(what_, key, AskedNumber{fallback, range});
  const Node* value = optional(key);
  return value != nullptr ? read_number(*value, key, range, faults_) : fallback;
}

std::uint64_t Fields::whole_number(std::string_view key, std::uint64_t fallback,
                                   std::uint64_t least, std::uint64_t most) {
  KeyCensus::note(what_, key,
                  AskedNumber{static_cast<float>(fallback),
                              {static_cast<float>(least), static_cast<float>(most)}});
  const Node* value = optional(key);
  if (value == nullptr) {
    return fallback;
  }
  const auto number = parse_whole_text<std::uint64_t>(value->text);
  if (!number || *number < least || *number > most) {
    expected(*value, key, fmt::format("a whole number from {} to {}", least, most), faults_);
    return fallback;
  }
  return *number;
}

std::size_t Fields::choice(std::string_view key, std::span<const std::string_view> choices) {
  const Node* value = optional(key);
  const std::vector<std::string> names(choices.begin(), choices.end());
  return value == nullptr ? 0 : read_choice(*value, key, names, faults_).value_or(0);
}

bool Fields::flag(std::string_view key, bool fallback) {
  const Node* value = optional(key);
  if (value != nullptr && value->text != "true" && value->text != "false") {
    expected(*value, key, "true or false", faults_);
  }
  return value != nullptr ? value->text == "true" : fallback;
}

}  // namespace throng::content
