/// What a loop, live or replaying, adds to its news.
#pragma once

#include "net/exchange.hpp"
#include "sim/simulation.hpp"

namespace throng::net {

/// Its events, and the views that it has changed.
TickNews& add_tick(News& news, const sim::TickReport& report);

/// A layer is read on the tick's thread, so all who want one share two readings a second.
bool are_layers_due(const sim::Simulation& simulation);
/// Those that have been asked for.
void add_layers(News& news, Exchange& exchange, const sim::Simulation& simulation);

/// One that has neither a refusal nor an answer is given the clock.
void add_reply(News& news, const Control& control, Tick now, const v1::Clock& clock,
               v1::Reply reply);

}  // namespace throng::net
