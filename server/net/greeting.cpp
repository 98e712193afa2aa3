#include "net/greeting.hpp"

#include <fmt/format.h>

#include "content/diagnostics.hpp"
#include "wire/versions.hpp"

namespace throng::net {

/// Protobuf would write a line to stderr for each string that is not UTF-8, with no limit.
bool parse_quietly(std::string_view bytes, v1::ClientMessage& message) {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  const google::protobuf::LogSilencer silencer;
#endif
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

std::optional<Role> vet(Peers& peers, Peer& peer, const v1::Hello& hello, const Tokens& tokens,
                        const ClusterBoard* cluster) {
  const auto turn_away = [&](Refusal refusal, const std::string& reason) {
    peers.refuse(peer, refusal, reason);
    return std::nullopt;
  };
  if (hello.protocol_version() != wire::protocol_version) {
    return turn_away(
        Refusal::unsupported_version,
        fmt::format("the hello asks for protocol {}, and this server speaks protocol {}",
                    hello.protocol_version(), wire::protocol_version));
  }
  const std::optional<Role> allowed = tokens.role_of(hello.token());
  if (!allowed) {
    return turn_away(Refusal::unauthorised,
                     hello.token().empty() ? "this server needs a token" : "the token is wrong");
  }
  if (hello.name().size() > max_name_bytes || !v1::Role_IsValid(hello.role())) {
    return turn_away(
        Refusal::invalid,
        fmt::format("the hello has an unknown role, or a name over {} bytes", max_name_bytes));
  }
  const Role role =
      hello.role() == v1::ROLE_UNSPECIFIED ? *allowed : static_cast<Role>(hello.role());
  if (role > *allowed) {
    return turn_away(Refusal::unauthorised, fmt::format("the token is of the role {}, not {}",
                                                        name_of(*allowed), name_of(role)));
  }
  peer.may_know_zones = true;
  if (cluster == nullptr) {
    return role;
  }
  const v1::ZoneMap map = cluster->map();
  std::vector<std::string> zones;
  for (const v1::Zone& zone : map.zones()) {
    zones.push_back(zone.name());
  }
  if (!hello.zone().empty() && std::find(zones.begin(), zones.end(), hello.zone()) == zones.end()) {
    return turn_away(Refusal::invalid, content::unknown_name("zone", hello.zone(), zones));
  }
  return role;
}

}  // namespace throng::net
