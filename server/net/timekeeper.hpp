/// The clock of a loop, and the requests that pause, resume, speed and step it.
#pragma once

#include "net/exchange.hpp"
#include "net/pacer.hpp"

namespace throng::net {

class Timekeeper {
 public:
  Timekeeper(v1::ClockMode mode, std::uint32_t tick_rate);

  const v1::Clock& clock() const { return clock_; }
  bool is_free() const { return clock_.mode() == v1::CLOCK_MODE_FREE; }
  Pacer& pacer() { return pacer_; }
  TickTiming timing() const { return pacer_.timing(); }

  /// Before the controls that wait are obeyed.
  void begin_round() { owes_tick_ = false; }
  /// Whether a step wants another tick.
  bool owes_tick() const { return owes_tick_; }

  /// False if it is not done yet.
  bool step(Control& control, Tick now, v1::Reply& reply);
  /// For a pause, a resume or a speed.
  void set(const v1::Request& request, v1::Reply& reply);
  /// Refuses the steps that are under way.
  void end_steps();

  /// Whether to make a tick now. If not, it has waited a little, or until a control came.
  bool await_tick(Exchange& exchange, bool is_busy);

 private:
  Pacer pacer_;
  v1::Clock clock_;
  std::uint64_t pauses_ = 0;
  bool owes_tick_ = false;
};

}  // namespace throng::net
