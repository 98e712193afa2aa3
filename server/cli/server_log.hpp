/// A server's own log, on stderr.
#pragma once

#include <spdlog/logger.h>

#include "net/peer.hpp"

namespace throng::cli {

/// With JSON, the program's other notes and its last error go through it too, from then on.
std::shared_ptr<spdlog::logger> open_server_log(bool as_json);

/// Logs a few notices a minute, so that a client in a loop cannot fill the disk with refusals.
net::Notify ration_notices(spdlog::logger& log);

/// Tells of a tick's reloads, and of the actors that left with their game.
void log_tick(const replay::TickInputs& inputs, const sim::TickReport& report, spdlog::logger& log);

}  // namespace throng::cli
