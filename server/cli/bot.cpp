#include "cli/bot.hpp"

#include "core/error.hpp"
#include "wire/geometry.hpp"

namespace throng::cli {
namespace {

constexpr float bot_speed_mps = 4;
constexpr float bot_stroll_m = 30;
constexpr float bot_reach_m = 8;
constexpr std::chrono::milliseconds bot_look_period{1500};
constexpr std::chrono::seconds bot_travel_time{30};

float ms_since(Bot::Clock::time_point time) {
  return std::chrono::duration<float, std::milli>(Bot::Clock::now() - time).count();
}

}  // namespace

Bot::Bot(client::Options options, std::string key, const BotPlan& plan, BotTally& tally,
         std::uint64_t seed)
    : plan_(plan),
      tally_(tally),
      key_(std::move(key)),
      is_spectator_(options.role == v1::ROLE_OBSERVER),
      options_(std::move(options)),
      random_(seed) {
  connect();
}

void Bot::connect() {
  if (const v1::Welcome* welcome = client_ ? client_->welcome() : nullptr) {
    options_.other_addresses.clear();
    for (const v1::Worker& worker : welcome->zones().workers()) {
      options_.other_addresses.push_back(worker.address());
    }
  }
  client_ = std::make_unique<client::Client>(options_);
  is_asking_ = false;
  unshown_.clear();
  tick_ = 0;
  counted_sent_ = counted_received_ = 0;
  v1::Subscribe view = plan_.view;
  view.add_around()->mutable_entity()->set_key(key_);
  view.mutable_around(0)->set_radius(plan_.view_radius_m);
  client_->subscribe(view);
  client_->on_snapshot = [this](const v1::Snapshot& snapshot, const client::Mirror&) {
    on_snapshot(snapshot.tick());
  };
  client_->on_disconnect = [this](const client::Error&) {
    ++tally_.reconnections;
    counted_sent_ = counted_received_ = 0;
  };
}

void Bot::act(Clock::time_point now, bool has_input) {
  if (std::exchange(must_move_, false)) {
    connect();
    return has_left_ ? leave() : void();
  }
  const bool is_due = now >= next_move_;
  if (is_due && !has_left_ && client_->welcome() != nullptr) {
    // Each keeps a beat of its own, which drifts against the server's.
    const std::chrono::duration<float> period(std::uniform_real_distribution(0.9F, 1.1F)(random_) /
                                              plan_.moves_per_s);
    next_move_ = std::max(next_move_, now - bot_look_period / 10) +
                 std::chrono::duration_cast<Clock::duration>(period);
    if (is_spectator_) {
      is_playing_ |= !client_->mirror(plan_.view.instance()).entities().empty();
      look_about(now);
    } else if (!position_) {
      find_ground();
    } else if (static_cast<float>(client_->unacknowledged()) < 10 * plan_.moves_per_s) {
      walk(period.count() * plan_.speed);
      send_move(now);
    }
  }
  if (has_input || (is_due && now - polled_at_ > bot_look_period / 10)) {
    polled_at_ = now;
    client_->poll();
    count_bytes();
  } else if (is_due) {
    client_->flush();
  }
}

void Bot::leave() {
  has_left_ = true;
  if (position_) {
    v1::Command command;
    command.set_instance(plan_.view.instance());
    command.mutable_despawn()->set_key(key_);
    client_->send({command});
  }
}

Vec3 Bot::random_point(Vec2 low, Vec2 high) {
  std::uniform_real_distribution share(0.0F, 1.0F);
  return {std::clamp(std::lerp(low.x, high.x, share(random_)), plan_.low.x, plan_.high.x),
          position_.value_or(Vec3{}).y,
          std::clamp(std::lerp(low.z, high.z, share(random_)), plan_.low.z, plan_.high.z)};
}

void Bot::find_ground() {
  if (std::exchange(is_asking_, true)) {
    return;
  }
  v1::Request request;
  request.set_instance(plan_.view.instance());
  wire::encode(random_point(plan_.low, plan_.high), *request.mutable_nearest()->mutable_point());
  request.mutable_nearest()->set_radius(bot_stroll_m);
  client_->request(request, [this](const v1::Reply& reply) {
    is_asking_ = false;
    if (reply.nearest().has_point()) {
      position_ = wire::decode(reply.nearest().point());
    }
  });
}

void Bot::find_way(Vec3 goal) {
  if (std::exchange(is_asking_, true)) {
    return;
  }
  v1::Request request;
  request.set_instance(plan_.view.instance());
  wire::encode(*position_, *request.mutable_path()->mutable_from());
  wire::encode(goal, *request.mutable_path()->mutable_to());
  request.mutable_path()->set_partial(true);
  client_->request(request, [this](const v1::Reply& reply) {
    is_asking_ = false;
    for (const v1::Vec3& point : reply.path().points()) {
      way_.push_back(wire::decode(point));
    }
  });
}

void Bot::walk(float seconds) {
  for (float left_m = bot_speed_mps * seconds; !way_.empty(); way_.pop_front()) {
    const float away_m = distance(*position_, way_.front());
    if (away_m > left_m) {
      position_ = *position_ + (way_.front() - *position_) * (left_m / away_m);
      return;
    }
    left_m -= away_m;
    position_ = way_.front();
  }
  const Vec2 reach{bot_stroll_m, bot_stroll_m};
  find_way(random_point(flat(*position_) - reach, flat(*position_) + reach));
}

const client::Entity* Bot::look_about(Clock::time_point now) {
  if (!is_playing_ || now < next_look_) {
    return nullptr;
  }
  next_look_ =
      now + std::chrono::duration_cast<Clock::duration>(
                bot_look_period * static_cast<int>(50 + random_() % 100) / (100 * plan_.speed));
  const client::Mirror& mirror = client_->mirror(plan_.view.instance());
  const client::Entity* nearest = nullptr;
  float nearest_m = bot_reach_m;
  for (const client::Entity& entity : mirror.entities()) {
    if (entity.kind != v1::ENTITY_KIND_NPC) {
      continue;
    }
    ++tally_.npcs_seen;
    const float away_m = distance(position_.value_or(Vec3{}),
                                  Vec3{entity.position.x, entity.position.y, entity.position.z});
    if (away_m < nearest_m && entity.hp > 0 && mirror.faction_of(entity) != plan_.faction) {
      nearest = &entity;
      nearest_m = away_m;
    }
  }
  ++tally_.looks;
  tally_.entities_seen += mirror.entities().size();
  return nearest;
}

void Bot::send_move(Clock::time_point now) {
  std::vector<v1::Command> commands(1);
  v1::SetActor& move = *commands[0].mutable_set_actor();
  move.set_key(key_);
  wire::encode(*position_, *move.mutable_position());
  // By its key alone, a zone that it has yet to reach would make another.
  if (travelling_id_ != 0 && now - set_out_at_ < bot_travel_time) {
    move.set_id(travelling_id_);
  }
  if (!is_playing_) {
    move.set_faction(plan_.faction);
  }
  if (const client::Entity* victim = look_about(now); victim != nullptr && plan_.damage > 0) {
    v1::Damage& blow = *commands.emplace_back().mutable_damage();
    blow.mutable_source()->set_key(key_);
    blow.mutable_target()->set_id(victim->id);
    blow.set_amount(plan_.damage);
  }
  for (v1::Command& command : commands) {
    command.set_instance(plan_.view.instance());
  }
  client_->send(std::move(commands),
                [this, sent_at = Clock::now()](const v1::Acknowledgement& answer) {
                  on_results(answer, sent_at);
                });
}

void Bot::on_results(const v1::Acknowledgement& answer, Clock::time_point sent_at) {
  if (answer.results().empty()) {
    return;
  }
  if (const v1::CommandResult& result = answer.results(0); !result.zone().empty()) {
    options_.zone = result.zone();
    must_move_ = true;
    travelling_id_ = result.id();
    set_out_at_ = Clock::now();
    return;
  }
  if (answer.results(0).entity_not_found()) {
    return;
  }
  travelling_id_ = 0;
  if (const std::string& refusal = answer.results(0).refusal(); !refusal.empty()) {
    throw InputError("the server refuses a bot's actor: " + refusal);
  }
  is_playing_ = true;
  tally_.commands += answer.results_size();
  if (answer.results_size() > 1) {
    ++(answer.results(1).refusal().empty() ? tally_.blows : tally_.refused);
  }
  tally_.acknowledged_ms.push_back(ms_since(sent_at));
  unshown_.emplace_back(answer.tick(), sent_at);
}

void Bot::on_snapshot(std::uint64_t tick) {
  // Each zone has its own clock.
  ticks_seen_ += tick_ != 0 && tick > tick_ ? tick - tick_ : 0;
  tick_ = tick;
  ++tally_.snapshots;
  for (; !unshown_.empty() && unshown_.front().first <= tick; unshown_.pop_front()) {
    tally_.shown_ms.push_back(ms_since(unshown_.front().second));
  }
}

void Bot::count_bytes() {
  if (const client::SocketState socket = client_->socket(); socket.descriptor >= 0) {
    tally_.bytes_sent += socket.bytes_sent - std::exchange(counted_sent_, socket.bytes_sent);
    tally_.bytes_received +=
        socket.bytes_received - std::exchange(counted_received_, socket.bytes_received);
  }
}

}  // namespace throng::cli
