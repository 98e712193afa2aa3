#include "net/access.hpp"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <algorithm>
#include <sstream>

#include "content/files.hpp"
#include "core/error.hpp"
#include "core/ids.hpp"

namespace throng::net {
namespace {

/// It fits a hello with room to spare.
constexpr std::size_t max_token_bytes = 1024;

}  // namespace

void Tokens::add(Role role, std::string_view token, const std::string& place) {
  const auto is_plain = [](char letter) { return letter > ' ' && letter <= '~'; };
  if (token.empty() || token.size() > max_token_bytes ||
      !std::all_of(token.begin(), token.end(), is_plain)) {
    throw InputError(
        fmt::format("{}: a token is 1 to {} characters of ASCII, with no spaces; make one with "
                    "`openssl rand -hex 32`",
                    place, max_token_bytes));
  }
  if (const std::optional<Role> other = role_of(token); !is_empty() && other && other != role) {
    throw InputError(fmt::format("{}: the role {} has the same token; give each its own", place,
                                 name_of(*other)));
  }
  entries_.emplace_back(digest_of(token), role);
}

void Tokens::add_file(const std::string& path) {
  const std::size_t before = entries_.size();
  std::istringstream lines(content::decode_text(content::read_file(path)));
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    const std::string place = fmt::format("{}:{}", path, ++number);
    std::istringstream words(line);
    std::string role;
    std::string token;
    std::string rest;
    words >> role >> token >> rest;
    if (role.empty() || role.starts_with('#')) {
      continue;
    }
    if (role.ends_with(':')) {
      role.pop_back();
    }
    const auto* name = std::find(role_names.begin(), role_names.end(), role);
    if (name == role_names.end() || token.empty() || !(rest.empty() || rest.starts_with('#'))) {
      throw InputError(place + ": write observer, game or admin, then a space, then its token");
    }
    add(static_cast<Role>(name - role_names.begin() + 1), token, place);
  }
  if (entries_.size() == before) {
    throw InputError(path + ": the file holds no token; write a line such as `game TOKEN`");
  }
}

std::optional<Role> Tokens::role_of(std::string_view token) const {
  const Digest given = digest_of(token);
  unsigned found = 0;
  for (const auto& [digest, role] : entries_) {
    found |= raw(role) *
             static_cast<unsigned>(CRYPTO_memcmp(digest.data(), given.data(), given.size()) == 0);
  }
  return is_empty()   ? Role::admin
         : found != 0 ? std::optional(static_cast<Role>(found))
                      : std::nullopt;
}

Tokens::Digest Tokens::digest_of(std::string_view token) {
  Digest digest{};
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), digest.data());
  return digest;
}

}  // namespace throng::net
