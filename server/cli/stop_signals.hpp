/// What SIGINT and SIGTERM do to a server.
#pragma once

#include <atomic>

namespace throng::cli {

/// From now on either ends the program at once, with 0. For start-up, which may bake or replay for
/// a long time but has nothing to close.
void exit_on_stop_signal();

/// From now on either only sets the returned flag.
const std::atomic<bool>& defer_stop_signals();

}  // namespace throng::cli
