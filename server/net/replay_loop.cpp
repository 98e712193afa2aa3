#include "net/replay_loop.hpp"

#include <fmt/core.h>

#include <random>

#include "content/files.hpp"
#include "core/error.hpp"
#include "net/historian.hpp"
#include "net/news.hpp"

namespace throng::net {
namespace {

/// How soon it looks for more at the end of the log.
constexpr std::chrono::milliseconds follow_wait{50};

}  // namespace

ReplayLoop::ReplayLoop(replay::Archive& archive, replay::Playback& playback, Server& server,
                       v1::ClockMode mode)
    : archive_(archive), playback_(playback), server_(server), time_(mode, archive.tick_rate()) {
  News first{.latest = LatestState{playback.tick(),
                                   playback.simulation().report().hash,
                                   {},
                                   time_.clock(),
                                   jumps_,
                                   playback.caveat()}};
  show_all(first);
  // Its events are numbered as they are played, so they count in no other server's timeline.
  std::random_device chance;
  server.start({.tick_rate = archive.tick_rate(),
                .timeline = std::uint64_t{chance()} << 32U | chance() | 1U,
                .events = {0, archive.tick_rate(), replay::default_event_bytes},
                .is_replay = true},
               std::move(first));
  publish({});
}

void ReplayLoop::run(const std::atomic<bool>& stop) {
  while (!stop) {
    collect();
    if (!time_.await_tick(server_.exchange(), false)) {
      server_.rethrow_failure();
    } else if (!try_tick()) {
      server_.exchange().wait_until(Pacer::Clock::now() + follow_wait);
      time_.pacer().restart(Pacer::Clock::now(), time_.clock().speed());
    }
  }
}

bool ReplayLoop::try_tick() {
  try {
    const bool is_due = fault_.empty() && has_next();
    if (is_due) {
      tick();
    }
    return is_due;
  } catch (const InputError& error) {
    fault_ = content::as_utf8(fmt::format("the log cannot be played past tick {}: {}",
                                          raw(playback_.tick()), error.what()));
    server_.metrics().abandon_tick();
    if (const auto& tell = playback_.options().on_caveat) {
      tell(fault_);
    }
    return false;
  }
}

void ReplayLoop::collect() {
  News news;
  for (Delivery& delivery : server_.exchange().take_deliveries()) {
    if (auto* batch = std::get_if<Submission>(&delivery)) {
      refuse(*batch, news);
    } else if (auto* control = std::get_if<Control>(&delivery)) {
      controls_.push_back(std::move(*control));
    } else if (const auto* departure = std::get_if<Departure>(&delivery)) {
      std::erase_if(controls_, [&](const Control& each) { return each.peer == departure->peer; });
    }
  }
  time_.begin_round();
  std::set<Line> held;
  for (Control& control : std::exchange(controls_, {})) {
    v1::Reply reply;
    try {
      if (held.contains(control.line) || !obey(control, reply, news)) {
        held.insert(control.line);
        controls_.push_back(std::move(control));
        continue;
      }
    } catch (const InputError& error) {
      reply.set_refusal(content::as_utf8(error.what()));
    }
    reply.set_caveat(playback_.caveat());
    add_reply(news, control, playback_.tick(), time_.clock(), std::move(reply));
  }
  if (!time_.owes_tick() && (!time_.is_free() || playback_.tick() == archive_.last_tick())) {
    add_layers(news, server_.exchange(), playback_.simulation());
  }
  if (!news.replies.empty() || !news.layers.empty() || !news.ticks.empty()) {
    publish(std::move(news));
  }
}

bool ReplayLoop::obey(Control& control, v1::Reply& reply, News& news) {
  const v1::Request& request = control.request;
  if (request.has_step()) {
    const bool is_done = time_.step(control, playback_.tick(), reply);
    if (!is_done && (!fault_.empty() || !has_next())) {
      throw InputError(
          fault_.empty() ? fmt::format("the log ends at tick {}", raw(playback_.tick())) : fault_);
    }
    return is_done;
  }
  if (request.has_seek()) {
    archive_.refresh();
    playback_.seek(Tick{request.seek().tick()});
    fault_.clear();
    time_.end_steps();
    time_.pacer().restart(Pacer::Clock::now(), time_.clock().speed());
    show_all(news);
  } else if (request.has_inspect()) {
    answer_inspection(playback_.simulation(), request, reply);
  } else if (request.has_checkpoint()) {
    reply.set_refusal("a replay writes no log");
  } else {
    time_.set(request, reply);
  }
  return true;
}

void ReplayLoop::refuse(Submission& batch, News& news) {
  // A receipt of tick 0 would say that the batch is forgotten.
  const Tick tick = std::max(playback_.tick(), Tick{1});
  const replay::Receipt receipt{
      batch.origin.number, tick,
      std::vector<sim::CommandResult>(batch.commands.size(),
                                      {"this server plays a log, so it takes no commands"})};
  TickNews& heard = news.ticks.emplace_back();
  heard.postings = {tick,
                    {{batch.origin.sender, batch.origin.session,
                      std::make_shared<const replay::Receipt>(receipt)}}};
  heard.tickets.push_back(std::move(batch.ticket));
}

bool ReplayLoop::has_next() {
  if (playback_.tick() >= archive_.last_tick() || archive_.find(playback_.tick()) == nullptr) {
    archive_.refresh();
  }
  return playback_.tick() < archive_.last_tick();
}

void ReplayLoop::tick() {
  const Pacer::Clock::time_point began = Pacer::Clock::now();
  News news;
  playback_.settle();
  server_.metrics().begin_tick(began);
  const bool has_stepped = playback_.step() != nullptr;
  const Pacer::Clock::time_point ended = Pacer::Clock::now();
  server_.metrics().end_tick(ended);
  time_.pacer().note_tick(began, ended);
  if (has_stepped) {
    add_tick(news, playback_.simulation().report()).postings.tick = playback_.tick();
    for (const auto& [instance, view] : news.views) {
      shown_.insert(instance);
    }
  } else {
    playback_.advance();
    show_all(news);
  }
  if (are_layers_due(playback_.simulation())) {
    add_layers(news, server_.exchange(), playback_.simulation());
  }
  publish(std::move(news));
}

void ReplayLoop::show_all(News& news) {
  ++jumps_;
  for (const std::string& instance : std::exchange(shown_, {})) {
    news.views[instance] = nullptr;
  }
  for (const sim::WorldReport& world : playback_.simulation().report().worlds) {
    news.views[world.instance] = world.view;
    shown_.insert(world.instance);
  }
}

void ReplayLoop::publish(News news) {
  news.latest = {playback_.tick(),
                 playback_.simulation().report().hash,
                 time_.timing(),
                 time_.clock(),
                 jumps_,
                 playback_.caveat(),
                 server_.metrics().last_phases()};
  server_.metrics().tick = raw(playback_.tick());
  server_.metrics().is_paused = time_.is_free() ? 0 : 1;
  server_.publish(std::move(news));
}

}  // namespace throng::net
