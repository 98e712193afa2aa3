/// The phases of a tick that keep combat's time.
#pragma once

#include "sim/consequences.hpp"

namespace throng::sim {

/// Before NPCs decide: effects pulse and expire, calls for help are heard, and lifetimes end.
void run_timers(const Consequences& to);

/// After all have moved: casts go on and strike, and who cannot get home is put there.
void run_casts(const Consequences& to);

/// At the end of the tick: summons come, and those go whose time is up or whose owner has gone.
void tend_summons(const Consequences& to);

}  // namespace throng::sim
