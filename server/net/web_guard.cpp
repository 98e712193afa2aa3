#include "net/web_guard.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>

#include "content/files.hpp"
#include "core/error.hpp"

namespace throng::net {
namespace {

using content::in_lower_case;

bool is_among(const std::vector<std::string>& names, const std::string& name) {
  return std::any_of(names.begin(), names.end(),
                     [&](const std::string& each) { return in_lower_case(each) == name; });
}

std::string without_port(const std::string& host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  return colon != std::string::npos && host[colon] == ':' ? host.substr(0, colon) : host;
}

bool is_in_numbers(const std::string& name) {
  in6_addr ignored{};
  return name.starts_with('[') && name.ends_with(']')
             ? ::inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &ignored) == 1
             : ::inet_pton(AF_INET, name.c_str(), &ignored) == 1;
}

}  // namespace

std::string WebGuard::objection_to(const std::string& host,
                                   const std::optional<std::string>& origin) const {
  const std::string own = in_lower_case(host);
  if (const std::string name = without_port(own);
      name != "localhost" && !is_in_numbers(name) && !is_among(hosts, name)) {
    return "its Host is not a name of this server; allow it with --allow-host";
  }
  const std::string page = in_lower_case(origin.value_or(""));
  if (origin && page != "http://" + own && page != "https://" + own && !is_among(origins, page)) {
    return "its Origin is another site; allow it with --allow-origin";
  }
  return "";
}

void check_origin(const std::string& text) {
  const std::size_t scheme = text.find("://");
  if (scheme == std::string::npos || scheme + 3 == text.size() ||
      text.find_first_of("/* ", scheme + 3) != std::string::npos) {
    throw InputError(fmt::format(
        "'{}' is not an origin; write one such as http://localhost:5173, with no path", text));
  }
}

void check_host(const std::string& text) {
  if (text.empty() || text.find_first_of(":/* ") != std::string::npos) {
    throw InputError(fmt::format(
        "'{}' is not a host's name; write one such as npcs.example, with no port", text));
  }
}

}  // namespace throng::net
