#include "net/state_feed.hpp"

#include <fmt/format.h>

#include "content/diagnostics.hpp"
#include "core/error.hpp"
#include "nav/mesh/query.hpp"
#include "sim/content.hpp"
#include "wire/geometry.hpp"
#include "wire/layers.hpp"

namespace throng::net {
namespace {

/// One that heads for no corner is taken to go straight on for this long.
constexpr float straight_on_s = 2;
/// The cosine of the widest angle at which a walker is heading for its corner.
constexpr float heading_cosine = 0.9F;
/// What a snapshot takes with no entity in it.
constexpr double empty_snapshot_bytes = 12;

Vec3 destination_of(const sim::View& view, Row row) {
  const Entities& entities = view.entities;
  const Vec3 position = entities.position[row];
  const Vec2 velocity = entities.velocity[row];
  if (entities.link[row] != LinkKind::none) {
    return entities.link_end[row];
  }
  const Vec3 ahead = position + at_height(velocity, entities.climb[row]) * straight_on_s;
  if (!has_body(entities.kind[row]) || entities.stance[row] != Stance::afoot) {
    return ahead;
  }
  const Vec2 way = view.headings.corner[row] - flat(position);
  const Vec3 end = dot(way, velocity) > heading_cosine * length(way) * length(velocity)
                       ? at_height(view.headings.corner[row], position.y)
                       : ahead;
  const nav::Mesh& mesh =
      view.atlas->mesh(view.content->archetypes[raw(entities.archetype[row])].chart);
  const auto ground = nav::Query(mesh).nearest(end, {1, 1 + distance(position, end)});
  return at_height(flat(end), ground ? ground->point.y : end.y);
}

}  // namespace

void describe_instance(const sim::View& view, v1::InstanceInfo& out) {
  const sim::Names& names = *view.names;
  out.set_instance(view.instance);
  out.set_world(view.made_from);
  wire::encode(view.bounds.low, *out.mutable_bounds()->mutable_low());
  wire::encode(view.bounds.high, *out.mutable_bounds()->mutable_high());
  out.mutable_archetypes()->Add(names.archetypes.begin(), names.archetypes.end());
  out.mutable_factions()->Add(names.factions.begin(), names.factions.end());
  out.mutable_states()->Add(names.states.begin(), names.states.end());
  out.mutable_layers()->Add(names.layers.begin(), names.layers.end());
}

void StateFeed::update(News& news) {
  if (news.latest && news.latest->jumps != latest_.jumps) {
    start_afresh();
  }
  latest_ = news.latest.value_or(latest_);
  for (auto& [instance, view] : news.views) {
    if (!view) {
      worlds_.erase(instance);
      continue;
    }
    Shown& world = worlds_[instance];
    world.view = std::move(view);
    world.version = ++versions_;
    world.is_staged = false;
  }
  for (sim::LayerView& layer : news.layers) {
    // One from before a seek back would pass for fresh.
    if (const auto world = worlds_.find(layer.instance);
        world != worlds_.end() && layer.tick <= latest_.tick) {
      sim::LayerView& kept = world->second.layers[layer.name];
      kept = std::move(layer);
    }
  }
}

void StateFeed::start_afresh() {
  for (auto& [instance, world] : worlds_) {
    world.layers.clear();
  }
  for (auto& [id, peer] : peers_.all()) {
    peer.told_at = {};
    for (auto& [instance, subscription] : peer.subscriptions) {
      subscription.restart();
    }
  }
}

std::shared_ptr<const sim::View> StateFeed::view_of(const std::string& instance) const {
  const auto found = worlds_.find(instance);
  return found != worlds_.end() ? found->second.view : nullptr;
}

void StateFeed::list_instances(v1::Welcome& welcome) const {
  for (const auto& [instance, world] : worlds_) {
    v1::InstanceInfo& info = *welcome.add_instances();
    info.set_instance(instance);
    info.set_world(world.view->made_from);
    if (instance.empty()) {
      describe_instance(*world.view, info);
    }
  }
}

void StateFeed::count_entities() const {
  metrics_.npcs = metrics_.npcs_awake = metrics_.actors = metrics_.paths_waiting = 0;
  for (const auto& [instance, world] : worlds_) {
    metrics_.npcs += world.view->npcs;
    metrics_.npcs_awake += world.view->npcs - world.view->asleep;
    metrics_.actors += world.view->actors;
    metrics_.paths_waiting += world.view->paths_waiting;
  }
}

void StateFeed::subscribe(Peer& peer, const v1::Subscribe& request) {
  Wishes wishes;
  try {
    wishes = read_wishes(request, tick_rate_);
  } catch (const InputError& error) {
    return peers_.refuse(peer, Refusal::invalid, error.what());
  }
  if (wishes.is_empty()) {
    peer.subscriptions.erase(request.instance());
    return;
  }
  const auto [place, is_new] = peer.subscriptions.try_emplace(request.instance());
  if (peer.subscriptions.size() > max_subscriptions) {
    return peers_.refuse(
        peer, Refusal::invalid,
        fmt::format("a connection may have {} subscriptions; end some", max_subscriptions));
  }
  Subscription& subscription = place->second;
  const bool goes_on = !is_new && wishes.format == subscription.wishes.format &&
                       !wishes.interest.is_empty() && !subscription.wishes.interest.is_empty();
  subscription.wishes = std::move(wishes);
  subscription.shown = 0;
  if (!goes_on) {
    subscription.restart();
  } else if (latest_.clock.mode() != v1::CLOCK_MODE_FREE) {
    subscription.served_at.reset();
  }
}

void StateFeed::serve(Peer& peer) {
  for (auto& [instance, subscription] : peer.subscriptions) {
    const auto found = worlds_.find(instance);
    Shown* world = found != worlds_.end() ? &found->second : nullptr;
    send_names(peer, instance, subscription, world);
    if (world == nullptr) {
      continue;
    }
    const Wishes& wishes = subscription.wishes;
    send_layers(peer, subscription, *world);
    const std::uint64_t ticks =
        subscription.served_at ? latest_.tick - *subscription.served_at : wishes.every_ticks;
    if (ticks < wishes.every_ticks) {
      continue;
    }
    subscription.served_at = latest_.tick;
    if (wishes.stats) {
      send_stats(peer, wishes, *world->view);
    }
    if (!wishes.interest.is_empty() && (wishes.stats || subscription.shown != world->version)) {
      send_snapshot(peer, subscription, *world, ticks);
    }
  }
}

wire::Stage& StateFeed::stage_of(Shown& world) {
  if (!world.stage) {
    world.stage = std::make_unique<wire::Stage>();
  }
  if (const sim::View* view = world.view.get(); !std::exchange(world.is_staged, true)) {
    world.stage->set(view->entities, view->keys,
                     [view](Row row) { return destination_of(*view, row); });
  }
  return *world.stage;
}

void StateFeed::send_names(Peer& peer, const std::string& instance, Subscription& subscription,
                           const Shown* world) {
  const std::shared_ptr<const sim::Names> none;
  const std::shared_ptr<const sim::Names>& names = world != nullptr ? world->view->names : none;
  if (subscription.names == names) {
    return;
  }
  subscription.restart();
  subscription.names = names;
  v1::ServerMessage message;
  message.mutable_instance()->set_instance(instance);
  message.mutable_instance()->set_missing(world == nullptr);
  if (world != nullptr) {
    describe_instance(*world->view, *message.mutable_instance());
  }
  peers_.send(peer, message.SerializeAsString());
}

void StateFeed::send_layers(Peer& peer, Subscription& subscription, Shown& world) {
  const Wishes& wishes = subscription.wishes;
  if (wishes.layers.empty() || latest_.tick < subscription.layers_due) {
    return;
  }
  // All come together, once each has been read since they were due.
  subscription.layers_due =
      subscription.layers_due == Tick{} ? latest_.tick : subscription.layers_due;
  std::vector<const sim::LayerView*> fresh;
  bool is_complete = true;
  for (const std::string& name : world.view->names->layers) {
    const auto found = world.layers.find(name);
    if (!wishes.layers.contains(name)) {
      continue;
    }
    if (found != world.layers.end() && found->second.tick >= subscription.layers_due) {
      fresh.push_back(&found->second);
    } else {
      exchange_.ask_for_layer(world.view->instance, name);
      is_complete = false;
    }
  }
  if (!is_complete) {
    return;
  }
  std::vector<wire::Area> circles;
  stage_of(world).find_circles(wishes.interest, circles);
  const bool is_whole = wishes.interest.everything || wishes.interest.is_empty();
  for (const sim::LayerView* layer : fresh) {
    v1::ServerMessage message;
    wire::encode(*layer, is_whole ? nullptr : &circles, *message.mutable_layer());
    peers_.send(peer, message.SerializeAsString());
  }
  subscription.layers_due = latest_.tick + wishes.every_ticks;
}

void StateFeed::send_stats(Peer& peer, const Wishes& wishes, const sim::View& view) {
  v1::ServerMessage message;
  v1::Stats& stats = *message.mutable_stats();
  stats.set_tick(raw(latest_.tick));
  stats.set_instance(view.instance);
  stats.set_hash(latest_.hash);
  stats.set_npcs(view.npcs);
  stats.set_asleep(view.asleep);
  stats.set_actors(view.actors);
  stats.set_paths_waiting(view.paths_waiting);
  stats.set_clients(static_cast<std::uint32_t>(peers_.clients()));
  stats.set_mean_tick_ms(latest_.timing.mean_ms);
  stats.set_longest_tick_ms(latest_.timing.longest_ms);
  stats.set_overruns(latest_.timing.overruns);
  for (std::size_t phase = 0; wishes.phases && phase < latest_.phases.size(); ++phase) {
    v1::PhaseTime& time = *stats.add_phases();
    time.set_name(std::string(sim::phase_names[phase]));
    time.set_ms(latest_.phases[phase]);
  }
  peers_.send(peer, message.SerializeAsString());
}

void StateFeed::send_snapshot(Peer& peer, Subscription& subscription, Shown& world,
                              std::uint64_t ticks) {
  const Wishes& wishes = subscription.wishes;
  metrics_.snapshots_dropped += ticks / wishes.every_ticks - 1;
  std::optional<std::size_t> budget_bytes;
  double& credit = subscription.credit_bytes;
  if (wishes.bytes_per_s > 0) {
    const double per_tick = static_cast<double>(wishes.bytes_per_s) / tick_rate_;
    credit =
        std::min(credit + per_tick * static_cast<double>(ticks), 2 * per_tick * wishes.every_ticks);
    if (credit <= 0) {
      ++metrics_.snapshots_dropped;
      return;
    }
    budget_bytes = static_cast<std::size_t>(std::max(credit - empty_snapshot_bytes, 0.0));
  }
  v1::Snapshot& snapshot = *snapshot_.mutable_snapshot();
  snapshot.Clear();
  snapshot.set_instance(world.view->instance);
  subscription.encoder.encode(stage_of(world), latest_.tick, wishes.interest, budget_bytes,
                              snapshot);
  snapshot_.SerializeToString(&bytes_);
  peers_.send(peer, bytes_);
  credit = budget_bytes ? credit - static_cast<double>(bytes_.size()) : 0;
  // A segment goes on by itself, so it must be watched even when nothing changes.
  subscription.shown =
      snapshot.deferred() == 0 && wishes.format.encoding != wire::Encoding::segments ? world.version
                                                                                     : 0;
  ++metrics_.snapshots_sent;
  metrics_.entities_deferred += snapshot.deferred();
}

}  // namespace throng::net
