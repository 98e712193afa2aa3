/// What is asked of a hello, whether or not the server has a world to show.
#pragma once

#include "net/peer.hpp"

namespace throng::net {

bool parse_quietly(std::string_view bytes, v1::ClientMessage& message);

/// Absent if the peer has been refused. `cluster` may be null.
std::optional<Role> vet(Peers& peers, Peer& peer, const v1::Hello& hello, const Tokens& tokens,
                        const ClusterBoard* cluster);

}  // namespace throng::net
