/// The authoritative loop: ticks at a fixed rate, between a server's clients and its log.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "net/server.hpp"
#include "replay/recorder.hpp"
#include "sim/simulation.hpp"

namespace throng::net {

using AfterTick = std::function<void(const replay::TickInputs&, const sim::TickReport&)>;

/// Ticks on the calling thread until `stop` is set, which a signal handler may do. `recorder` may
/// be null. If the log cannot be written this throws, and no client hears of the tick that failed.
void run_live(sim::Simulation& simulation, std::uint32_t tick_rate, Server& server,
              replay::Recorder* recorder, const std::atomic<bool>& stop,
              const AfterTick& after_tick);

}  // namespace throng::net
