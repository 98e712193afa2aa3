#include "net/timekeeper.hpp"

#include <fmt/core.h>

#include <thread>

namespace throng::net {
namespace {

using namespace std::chrono_literals;

/// How soon it looks again while it waits for a signal, and while it waits for another thread.
constexpr auto idle_wait = 50ms;
constexpr auto busy_wait = 2ms;

/// A clock that runs fast waits once the network thread is this far behind.
constexpr std::size_t max_ticks_ahead = 1024;

constexpr float least_speed = 0.01F;
constexpr float most_speed = 1000;

}  // namespace

Timekeeper::Timekeeper(v1::ClockMode mode, std::uint32_t tick_rate)
    : pacer_(tick_rate, Pacer::Clock::now()) {
  clock_.set_mode(mode);
  clock_.set_speed(1);
}

bool Timekeeper::step(Control& control, Tick now, v1::Reply& reply) {
  const v1::Step& step = control.request.step();
  if (!control.until) {
    if (is_free()) {
      reply.set_refusal("the clock runs by itself; pause it first, or serve with --clock stepped");
      return true;
    }
    control.until =
        step.has_until() ? Tick{step.until()} : now + (step.has_ticks() ? step.ticks() : 1);
    control.pauses = pauses_;
  }
  if (now < *control.until && control.pauses != pauses_) {
    reply.set_refusal("a pause has ended the step");
  }
  const bool is_done = now >= *control.until || control.pauses != pauses_;
  owes_tick_ |= !is_done;
  return is_done;
}

void Timekeeper::set(const v1::Request& request, v1::Reply& reply) {
  if (request.has_pause()) {
    end_steps();
    clock_.set_mode(clock_.mode() == v1::CLOCK_MODE_STEPPED ? clock_.mode()
                                                            : v1::CLOCK_MODE_PAUSED);
  } else if (clock_.mode() == v1::CLOCK_MODE_STEPPED) {
    reply.set_refusal("the clock is stepped, so it runs at no speed of its own; step it");
  } else if (request.has_resume()) {
    clock_.set_mode(v1::CLOCK_MODE_FREE);
  } else if (const float factor = request.speed().factor();
             factor >= least_speed && factor <= most_speed) {
    clock_.set_speed(factor);
  } else {
    reply.set_refusal(fmt::format("a speed's factor is from {} to {}", least_speed, most_speed));
  }
  pacer_.restart(Pacer::Clock::now(), clock_.speed());
}

void Timekeeper::end_steps() {
  ++pauses_;
  owes_tick_ = false;
}

bool Timekeeper::await_tick(Exchange& exchange, bool is_busy) {
  const Pacer::Clock::time_point time = Pacer::Clock::now();
  if (exchange.ticks_untaken() >= max_ticks_ahead) {
    std::this_thread::sleep_for(busy_wait);
    return false;
  }
  if (is_free() ? time >= pacer_.due() : owes_tick_) {
    return true;
  }
  const Pacer::Clock::time_point soon = time + (is_busy ? busy_wait : idle_wait);
  exchange.wait_until(is_free() ? std::min(soon, pacer_.due()) : soon);
  return false;
}

}  // namespace throng::net
