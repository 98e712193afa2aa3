#include "net/live_loop.hpp"

#include <fmt/format.h>
#include <cmath>

#include "core/error.hpp"
#include "net/historian.hpp"
#include "net/news.hpp"
#include "wire/command_fields.hpp"

namespace throng::net {

LiveLoop::LiveLoop(sim::Simulation& simulation, replay::Journal& journal, Server& server,
                   std::uint64_t timeline, replay::EventHistory events, LoopOptions options)
    : simulation_(simulation),
      journal_(journal),
      server_(server),
      options_(std::move(options)),
      intake_(options_.read),
      absences_(journal.ledger(), now(),
                std::llround(static_cast<double>(options_.grace_s) * simulation.tick_rate())),
      time_(options_.clock, simulation.tick_rate()) {
  News first{.latest = latest()};
  for (const sim::WorldReport& world : simulation.report().worlds) {
    first.views[world.instance] = world.view;
  }
  count({});
  server.start({simulation.tick_rate(), timeline, journal.ledger().accounts, std::move(events),
                journal.ledger().timelines},
               std::move(first));
}

void LiveLoop::run_until(FunctionRef<bool()> is_over) {
  while (!is_over()) {
    collect();
    if (time_.await_tick(server_.exchange(), intake_.is_busy())) {
      tick();
    } else {
      server_.rethrow_failure();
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
  time_.begin_round();
  intake_.advance(simulation_.content(), [&](Control& control) {
    v1::Reply reply;
    const bool is_done = obey(control, reply);
    if (is_done) {
      add_reply(news, control, now(), time_.clock(), std::move(reply));
    }
    return is_done;
  });
  server_.metrics().is_paused = time_.clock().mode() == v1::CLOCK_MODE_PAUSED ? 1 : 0;
  if (!time_.is_free() && !time_.owes_tick()) {
    add_layers(news, server_.exchange(), simulation_);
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
  std::vector<Ticket> tickets;
  // Actors leave first, so that a game that takes one over at this tick has it.
  std::array queues{options_.own_batches ? options_.own_batches() : std::vector<Submission>(),
                    absences_.dismiss(journal_.ledger(), now()), intake_.take_ready()};
  for (std::vector<Submission>& batches : queues) {
    for (Submission& batch : batches) {
      tickets.push_back(std::move(batch.ticket));
      inputs.batches.push_back(std::move(batch.origin));
      std::move(batch.commands.begin(), batch.commands.end(), std::back_inserter(inputs.commands));
    }
  }
  inputs.confirmations = take_confirmations();

  const sim::TickReport& report = journal_.step(simulation_, inputs, replay::time_of_day());
  const Pacer::Clock::time_point ended = Pacer::Clock::now();
  time_.pacer().note_tick(began, ended);
  server_.metrics().end_tick(ended);
  absences_.note(journal_.postings(), inputs.commands);
  count(inputs);

  News news;
  TickNews& heard = add_tick(news, report);
  heard.postings = journal_.postings();
  heard.tickets = std::move(tickets);
  if (are_layers_due(simulation_)) {
    add_layers(news, server_.exchange(), simulation_);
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
  if (time_.is_free() && intake_.has_ready(control.line)) {
    return false;
  }
  if (request.has_step()) {
    return time_.step(control, now(), reply);
  }
  if (request.has_checkpoint()) {
    return checkpoint(control, reply);
  }
  try {
    if (request.has_inspect()) {
      answer_inspection(simulation_, request, reply);
    } else {
      time_.set(request, reply);
    }
  } catch (const InputError& error) {
    reply.set_refusal(error.what());
  }
  return true;
}

bool LiveLoop::checkpoint(Control& control, v1::Reply& reply) {
  if (!journal_.keeps_log()) {
    reply.set_refusal("the server keeps no log; serve with --data");
    return true;
  }
  if (!control.until && journal_.is_settled()) {
    control.until = now();
    journal_.checkpoint(simulation_);
  }
  return control.until && journal_.is_settled();
}

LatestState LiveLoop::latest() const {
  return {.tick = now(),
          .hash = simulation_.report().hash,
          .timing = time_.timing(),
          .clock = time_.clock(),
          .phases = server_.metrics().last_phases()};
}

void LiveLoop::count(const replay::TickInputs& inputs) {
  const sim::TickReport& report = simulation_.report();
  Metrics& metrics = server_.metrics();
  std::uint64_t idle = 0;
  for (const sim::WorldReport& world : report.worlds) {
    idle += world.has_stepped ? 0 : 1;
  }
  metrics.events +=
      journal_.ledger().last_event - std::exchange(counted_events_, journal_.ledger().last_event);
  metrics.tick = raw(report.tick);
  metrics.overruns = time_.timing().overruns;

  metrics.instances = report.worlds.size() - 1;
  metrics.instances_idle = idle;

  metrics.commands += inputs.commands.size();
  for (std::size_t index = 0; index < inputs.commands.size(); ++index) {
    metrics.commands_refused += report.results[index].refusal.empty() ? 0 : 1;
  }
}

}  // namespace throng::net
