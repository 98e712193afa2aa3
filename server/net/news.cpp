#include "net/news.hpp"

namespace throng::net {

TickNews& add_tick(News& news, const sim::TickReport& report) {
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
  TickNews& heard = news.ticks.emplace_back();
  report.for_eventful([&](const sim::WorldReport& world) {
    heard.worlds.push_back({world.instance, world.events});
  });
  return heard;
}

bool are_layers_due(const sim::Simulation& simulation) {
  return raw(simulation.report().tick) % ((simulation.tick_rate() + 1) / 2) == 0;
}

void add_layers(News& news, Exchange& exchange, const sim::Simulation& simulation) {
  for (const auto& [instance, name] : exchange.take_layer_requests()) {
    news.layers.push_back(simulation.look_at_layer(instance, name));
  }
}

void add_reply(News& news, const Control& control, Tick now, const v1::Clock& clock,
               v1::Reply reply) {
  reply.set_id(control.request.id());
  reply.set_tick(raw(now));
  if (reply.refusal().empty() && reply.answer_case() == v1::Reply::ANSWER_NOT_SET) {
    *reply.mutable_clock() = clock;
  }
  news.replies.emplace_back(control.peer, std::move(reply));
}

}  // namespace throng::net
