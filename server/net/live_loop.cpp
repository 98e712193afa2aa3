#include "net/live_loop.hpp"

#include <thread>

#include "net/pacer.hpp"

namespace throng::net {

void run_live(sim::Simulation& simulation, std::uint32_t tick_rate, Server& server,
              replay::Recorder* recorder, const std::atomic<bool>& stop,
              const AfterTick& after_tick) {
  Pacer pacer(tick_rate, Pacer::Clock::now());
  while (!stop) {
    const Pacer::Clock::time_point began = Pacer::Clock::now();
    const replay::TickInputs inputs = server.take_inputs(simulation.content());
    const sim::TickReport& report =
        recorder != nullptr ? recorder->step(simulation, inputs) : simulation.step(inputs.commands);
    pacer.note_tick(began, Pacer::Clock::now());
    server.publish(simulation, pacer.timing());
    after_tick(inputs, report);
    std::this_thread::sleep_until(pacer.due());
  }
}

}  // namespace throng::net
