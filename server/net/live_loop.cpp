#include "net/live_loop.hpp"

#include <fmt/format.h>
#include <cmath>

#include "core/error.hpp"
#include "wire/command_fields.hpp"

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

LiveLoop::LiveLoop(sim::Simulation& simulation, replay::Recorder& recorder, Server& server,
                   std::uint64_t timeline, replay::EventHistory events, LoopOptions options)
    : simulation_(simulation),
      recorder_(recorder),
      server_(server),
      options_(std::move(options)),
      intake_(options_.read),
      absences_(recorder.ledger(), now(),
                std::llround(static_cast<double>(options_.grace_s) * simulation.tick_rate())),
      pacer_(simulation.tick_rate(), Pacer::Clock::now()) {
  clock_.set_mode(options_.clock);
  clock_.set_speed(1);
  News first{.latest = latest()};
  for (const sim::WorldReport& world : simulation.report().worlds) {
    first.views[world.instance] = world.view;
  }
  count({});
  server.start({simulation.tick_rate(), timeline, recorder.ledger().accounts, std::move(events),
                recorder.ledger().timelines},
               std::move(first));
}

void LiveLoop::run(const std::atomic<bool>& stop) {
  while (!stop) {
    collect();
    const Pacer::Clock::time_point time = Pacer::Clock::now();
    const bool is_free = clock_.mode() == v1::CLOCK_MODE_FREE;
    if (server_.exchange().ticks_untaken() >= max_ticks_ahead) {
      server_.publish({});
      std::this_thread::sleep_for(busy_wait);
    } else if (is_free ? time >= pacer_.due() : owes_tick_) {
      tick();
    } else {
      const Pacer::Clock::time_point soon = time + (intake_.is_busy() ? busy_wait : idle_wait);
      server_.exchange().wait_until(is_free ? std::min(soon, pacer_.due()) : soon);
    }
  }
  take_deliveries();
}

void LiveLoop::take_deliveries() {
  for (Delivery& delivery : server_.exchange().take_deliveries()) {
    if (auto* submission = std::get_if<Submission>(&delivery)) {
      intake_.add(std::move(*submission));
    } else if (auto* control = std::get_if<Control>(&delivery)) {
      intake_.add(std::move(*control));
    } else if (const auto* presence = std::get_if<Presence>(&delivery)) {
      absences_.note(*presence, now());
    } else if (const auto* departure = std::get_if<Departure>(&delivery)) {
      intake_.forget(departure->peer);
    } else {
      const auto& [sender, batch, event] = std::get<replay::Confirmation>(delivery);
      replay::Confirmation& kept = confirmations_[sender];
      kept = {sender, std::max(kept.batch, batch), std::max(kept.event, event)};
    }
  }
}

std::vector<replay::Confirmation> LiveLoop::take_confirmations() {
  std::vector<replay::Confirmation> all;
  all.reserve(confirmations_.size());
  for (auto& [sender, confirmation] : std::exchange(confirmations_, {})) {
    all.push_back(std::move(confirmation));
  }
  return all;
}

void LiveLoop::collect() {
  take_deliveries();
  News news;
  owes_tick_ = false;
  intake_.advance(simulation_.content(), [&](Control& control) {
    v1::Reply reply;
    if (!obey(control, reply)) {
      return false;
    }
    reply.set_id(control.request.id());
    reply.set_tick(raw(now()));
    if (reply.refusal().empty() && !reply.has_inspection()) {
      *reply.mutable_clock() = clock_;
    }
    news.replies.emplace_back(control.peer, std::move(reply));
    return true;
  });
  if (clock_.mode() != v1::CLOCK_MODE_FREE && !owes_tick_) {
    add_layers(news);
  }
  if (!news.replies.empty() || !news.layers.empty()) {
    news.latest = latest();
    server_.publish(std::move(news));
  }
}

replay::TickInputs LiveLoop::tick() {
  const Pacer::Clock::time_point began = Pacer::Clock::now();
  server_.metrics().begin_tick(began);
  replay::TickInputs inputs;
  News news;
  TickNews& heard = news.ticks.emplace_back();
  // Actors leave first, so that a game that takes one over at this tick has it.
  std::array queues{absences_.dismiss(recorder_.ledger(), now()), intake_.take_ready()};
  for (std::vector<Submission>& batches : queues) {
    for (Submission& batch : batches) {
      heard.tickets.push_back(std::move(batch.ticket));
      inputs.batches.push_back(std::move(batch.origin));
      std::move(batch.commands.begin(), batch.commands.end(), std::back_inserter(inputs.commands));
    }
  }
  inputs.confirmations = take_confirmations();

  const sim::TickReport& report = recorder_.step(simulation_, inputs);
  const Pacer::Clock::time_point ended = Pacer::Clock::now();
  pacer_.note_tick(began, ended);
  server_.metrics().end_tick(ended);
  absences_.note(recorder_.postings());
  count(inputs);

  heard.postings = recorder_.postings();
  for (const Event& event : report.worlds.front().events) {
    if (event.kind == EventKind::instance_destroyed) {
      news.views[event.name] = nullptr;
    }
  }
  for (const sim::WorldReport& world : report.worlds) {
    if (world.has_stepped) {
      news.views[world.instance] = world.view;
    }
  }
  report.for_eventful([&](const sim::WorldReport& world) {
    heard.worlds.push_back({world.instance, world.events});
  });
  // A layer is read on the tick's thread, so all who want one share two readings a second.
  if (raw(report.tick) % ((simulation_.tick_rate() + 1) / 2) == 0) {
    add_layers(news);
  }
  news.latest = latest();
  server_.publish(std::move(news));
  if (options_.after_tick) {
    options_.after_tick(inputs, report);
  }
  return inputs;
}

bool LiveLoop::obey(Control& control, v1::Reply& reply) {
  const v1::Request& request = control.request;
  if (clock_.mode() == v1::CLOCK_MODE_FREE && intake_.has_ready(control.line)) {
    return false;
  }
  if (request.has_step()) {
    return step(control, reply);
  }
  if (request.has_checkpoint()) {
    return checkpoint(control, reply);
  }
  if (request.has_inspect()) {
    inspect(request, reply);
  } else {
    set_clock(request, reply);
  }
  return true;
}

bool LiveLoop::step(Control& control, v1::Reply& reply) {
  const v1::Step& step = control.request.step();
  if (!control.until) {
    if (clock_.mode() == v1::CLOCK_MODE_FREE) {
      reply.set_refusal("the clock runs by itself; pause it first, or serve with --clock stepped");
      return true;
    }
    control.until =
        step.has_until() ? Tick{step.until()} : now() + (step.has_ticks() ? step.ticks() : 1);
    control.pauses = pauses_;
  }
  if (now() < *control.until && control.pauses != pauses_) {
    reply.set_refusal("a pause has ended the step");
  }
  const bool is_done = now() >= *control.until || control.pauses != pauses_;
  owes_tick_ |= !is_done;
  return is_done;
}

bool LiveLoop::checkpoint(Control& control, v1::Reply& reply) {
  if (!recorder_.keeps_log()) {
    reply.set_refusal("the server keeps no log; serve with --data");
    return true;
  }
  if (!control.until && recorder_.is_settled()) {
    control.until = now();
    recorder_.checkpoint(simulation_);
  }
  return control.until && recorder_.is_settled();
}

void LiveLoop::set_clock(const v1::Request& request, v1::Reply& reply) {
  if (request.has_pause()) {
    ++pauses_;
    owes_tick_ = false;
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
  server_.metrics().is_paused = clock_.mode() == v1::CLOCK_MODE_PAUSED ? 1 : 0;
}

void LiveLoop::inspect(const v1::Request& request, v1::Reply& reply) const {
  const v1::Inspect& wanted = request.inspect();
  try {
    for (FieldValue& each :
         simulation_.inspect(request.instance(),
                             wire::when(wanted.has_entity(), wire::read_ref(wanted.entity())))) {
      v1::InspectedField& field = *reply.mutable_inspection()->add_fields();
      field.set_name(std::move(each.field));
      field.set_value(std::move(each.value));
    }
  } catch (const InputError& error) {
    reply.set_refusal(error.what());
  }
}

LatestState LiveLoop::latest() const {
  return {now(), simulation_.report().hash, pacer_.timing(), clock_};
}

void LiveLoop::add_layers(News& news) {
  for (const auto& [instance, name] : server_.exchange().take_layer_requests()) {
    news.layers.push_back(simulation_.look_at_layer(instance, name));
  }
}

void LiveLoop::count(const replay::TickInputs& inputs) {
  const sim::TickReport& report = simulation_.report();
  Metrics& metrics = server_.metrics();
  std::uint64_t idle = 0;
  for (const sim::WorldReport& world : report.worlds) {
    idle += world.has_stepped ? 0 : 1;
  }
  metrics.events +=
      recorder_.ledger().last_event - std::exchange(counted_events_, recorder_.ledger().last_event);
  metrics.tick = raw(report.tick);
  metrics.overruns = pacer_.timing().overruns;
  metrics.is_paused = clock_.mode() == v1::CLOCK_MODE_PAUSED ? 1 : 0;
  metrics.instances = report.worlds.size() - 1;
  metrics.instances_idle = idle;

  metrics.commands += inputs.commands.size();
  for (std::size_t index = 0; index < inputs.commands.size(); ++index) {
    metrics.commands_refused += report.results[index].refusal.empty() ? 0 : 1;
  }
}

}  // namespace throng::net
