#include "cli/stop_signals.hpp"

#include <csignal>
#include <cstdlib>

namespace throng::cli {
namespace {

std::atomic<bool> is_stop_asked = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may take no lock");

void handle_with(void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  ::sigaction(SIGINT, &action, nullptr);
  ::sigaction(SIGTERM, &action, nullptr);
}

}  // namespace

void exit_on_stop_signal() {
  handle_with([](int) { std::_Exit(0); });
}

const std::atomic<bool>& defer_stop_signals() {
  handle_with([](int) { is_stop_asked = true; });
  return is_stop_asked;
}

}  // namespace throng::cli
