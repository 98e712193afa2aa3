/// Who may do what: roles, and the tokens that grant them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng::net {

/// Each may do all that those before it may. The numbers are those of v1::Role.
enum class Role : std::uint8_t { observer = 1, game = 2, admin = 3 };

constexpr std::array<std::string_view, 3> role_names{"observer", "game", "admin"};

inline std::string_view name_of(Role role) {
  return role_names[static_cast<std::size_t>(role) - 1];
}

/// It keeps only digests, and no error quotes a token.
class Tokens {
 public:
  /// `place` is for errors. Throws an InputError for one that is empty, too long or not plain text,
  /// or that another role has.
  void add(Role role, std::string_view token, const std::string& place);
  /// Each line is a role and a token, or is blank, or begins with #. Throws an InputError.
  void add_file(const std::string& path);

  bool is_empty() const { return entries_.empty(); }

  /// With no tokens, everybody is an admin. The time that it takes tells nothing of any token.
  std::optional<Role> role_of(std::string_view token) const;

 private:
  using Digest = std::array<unsigned char, 32>;

  static Digest digest_of(std::string_view token);

  std::vector<std::pair<Digest, Role>> entries_;
};

}  // namespace throng::net
