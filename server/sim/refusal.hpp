/// The checks that commands have in common. Each throws a Refusal.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "content/fields.hpp"

namespace throng::sim {

/// Thrown only before a command has changed anything, but for a letter that is refused in part.
struct Refusal {
  std::string reason;
};

void check_number(std::optional<float> value, std::string_view name, content::Range range);
void check_point(Vec3 point, std::string_view name);
void check_vector(Vec3 vector, std::string_view name, float most);
void check_key(const std::string& key);

/// The place of `name` among the names of that `kind`.
std::size_t find_name(std::string_view kind, const std::string& name,
                      std::span<const std::string> names);
std::size_t find_name(std::string_view kind, const std::string& name,
                      const content::NameList& names);
std::size_t find_word(std::string_view kind, const std::string& word,
                      std::span<const std::string_view> words);

}  // namespace throng::sim
