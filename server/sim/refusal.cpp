#include "sim/refusal.hpp"

#include <fmt/core.h>

#include "content/files.hpp"
#include "core/entities.hpp"

namespace throng::sim {

void check_number(std::optional<float> value, std::string_view name, content::Range range) {
  if (value && !(*value >= range.least && *value <= range.most)) {
    throw Refusal{fmt::format("{} is {}; it must be a finite number from {} to {}", name, *value,
                              range.least, range.most)};
  }
}

void check_point(Vec3 point, std::string_view name) {
  if (!is_valid_point(point)) {
    throw Refusal{fmt::format(
        "{} is ({}, {}, {}); each coordinate must be a finite number within {} m of the origin",
        name, point.x, point.y, point.z, max_coordinate_m)};
  }
}

void check_vector(Vec3 vector, std::string_view name, float most) {
  for (const auto& [axis, value] : {std::pair{'x', vector.x}, {'y', vector.y}, {'z', vector.z}}) {
    check_number(value, fmt::format("{}.{}", name, axis), {-most, most});
  }
}

void check_key(const std::string& key) {
  if (key.empty() || key.size() > max_key_bytes || key.find('\0') != std::string::npos ||
      !content::is_utf8(key)) {
    throw Refusal{fmt::format("a key must be 1 to {} bytes of UTF-8 text", max_key_bytes)};
  }
}

std::size_t find_name(std::string_view kind, const std::string& name,
                      std::span<const std::string> names) {
  const std::size_t position = content::position_of(names, name);
  if (position == names.size()) {
    throw Refusal{content::unknown_name(kind, name, names)};
  }
  return position;
}

std::size_t find_name(std::string_view kind, const std::string& name,
                      const content::NameList& names) {
  const std::size_t place = names.place_of(name);
  return place < names.size() ? place : find_name(kind, name, names.likely_for(name));
}

std::size_t find_word(std::string_view kind, const std::string& word,
                      std::span<const std::string_view> words) {
  return find_name(kind, word, std::vector<std::string>(words.begin(), words.end()));
}

}  // namespace throng::sim
