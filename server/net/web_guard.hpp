/// Keeps a web page that a user happens to visit from driving a server on their machine.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace throng::net {

struct WebGuard {
  /// Besides the server's own, such as `https://tools.example`.
  std::vector<std::string> origins;
  /// Besides `localhost` and addresses in numbers, which no page can make its own.
  std::vector<std::string> hosts;

  /// Why a WebSocket with these headers is refused; empty if it is not. Only a browser sends an
  /// origin.
  std::string objection_to(const std::string& host, const std::optional<std::string>& origin) const;
};

/// Each throws an InputError unless the text has that form.
void check_origin(const std::string& text);
void check_host(const std::string& text);

}  // namespace throng::net
