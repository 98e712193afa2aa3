#include "nav/baking/areas.hpp"

#include <algorithm>

namespace throng::nav {
namespace {

/// Not the C library's, which depends on the locale.
char to_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

bool matches_material(std::string_view pattern, std::string_view name) {
  // On a mismatch only the latest star need take one more letter.
  std::size_t after_star = 0;
  std::size_t star_end = 0;
  std::size_t at = 0;
  for (std::size_t letter = 0; letter < name.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      after_star = ++at;
      star_end = letter;
    } else if (at < pattern.size() && to_lower(pattern[at]) == to_lower(name[letter])) {
      ++at;
      ++letter;
    } else if (after_star > 0) {
      at = after_star;
      letter = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

bool has_material(const Level& level, std::string_view pattern) {
  return std::any_of(level.materials.begin(), level.materials.end(),
                     [&](const std::string& name) { return matches_material(pattern, name); });
}

std::uint8_t area_of_material(std::span<const MaterialArea> areas, std::string_view material) {
  for (std::size_t area = areas.size(); area > 0; --area) {
    for (const std::string& pattern : areas[area - 1].materials) {
      if (matches_material(pattern, material)) {
        return static_cast<std::uint8_t>(area);
      }
    }
  }
  return 0;
}

}  // namespace throng::nav
