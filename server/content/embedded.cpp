#include "content/embedded.hpp"

#include <map>

namespace throng::content {

std::optional<std::string_view> embedded_file(std::string_view name) {
  static const std::map<std::string_view, std::string_view> files{
#include "embedded_files.inc"
  };
  const auto found = files.find(name);
  return found == files.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace throng::content
