/// The files of navdata/ that are built into the program.
#pragma once

#include <optional>
#include <string_view>

namespace throng::content {

/// `name` is the file's path within navdata/.
std::optional<std::string_view> embedded_file(std::string_view name);

}  // namespace throng::content
