/// The viewer's files, which are built into the program if Node was there to bundle them.
#pragma once

#include <optional>
#include <string_view>

#include "net/transport/transport.hpp"

namespace throng::net {

bool has_viewer();

/// Nothing for a path that is not the viewer's. Without a viewer, `/` says that it was left out.
std::optional<WebResponse> find_page(std::string_view path);

}  // namespace throng::net
