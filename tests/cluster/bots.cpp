#include "cluster/bots.hpp"

#include <cmath>

#include "support/catch.hpp"

namespace throng::test {
namespace {

constexpr std::chrono::milliseconds turn_time{100};
constexpr std::size_t most_open = 4000;
/// Each zone ticks this often after the last crossing, so that no letter is on its way.
constexpr std::uint64_t quiet_ticks = 30;

void place_on_circle(v1::Vec3& place, float radius, float angle) {
  place.set_x(radius * std::cos(angle));
  place.set_z(radius * std::sin(angle));
}

}  // namespace

Bots::Bots(const Rig& rig, int oxen, int players)
    : rig_(rig), oxen_(oxen), players_(players), cluster_(rig.options()) {
  for (int id = 1; id <= oxen; ++id) {
    account_[id] = ox_hp;
  }
  cluster_.on_zone = [this](const std::string&, client::Client& client) {
    client.on_event = [this](const client::Event& event) {
      arrivals += event.body.kind() == v1::EVENT_KIND_ENTERED_ZONE ? 1 : 0;
      departures += event.body.kind() == v1::EVENT_KIND_LEFT_ZONE ? 1 : 0;
    };
    client.on_resynchronise = [] { FAIL("events were lost"); };
    v1::Listen wish;
    wish.set_after(0);
    client.listen(wish);
    client.subscribe(whole_view());
  };
}

void Bots::send(v1::Command command, const std::function<void(std::uint64_t)>& then) {
  ++open_;
  cluster_.send(std::move(command), [this, then](const client::ClusterResult& given) {
    const v1::CommandResult& result = given.result;
    if (!result.refusal().empty()) {
      FAIL(result.refusal());
    }
    --open_;
    ++acknowledged;
    if (then) {
      then(result.id());
    }
  });
}

void Bots::play() {
  cluster_.poll();
  const auto now = std::chrono::steady_clock::now();
  if (is_halted_ || now < next_turn_ || open_ > most_open) {
    return;
  }
  next_turn_ = now + turn_time;
  ++turn_;
  const auto enter = [this](std::uint64_t id) { account_[id] = 0; };
  for (int player = 0; player < players_; ++player) {
    v1::Command step;
    step.mutable_set_actor()->set_key("player" + std::to_string(player));
    step.mutable_set_actor()->set_faction("players");
    const auto radius = static_cast<float>(8 + player);
    place_on_circle(*step.mutable_set_actor()->mutable_position(), radius,
                    static_cast<float>(player) + static_cast<float>(turn_) * 0.6F / radius);
    send(step, enter);
    send(one_damage_to(1 + random_() % oxen_), [this](std::uint64_t id) { --account_.at(id); });
  }
  // With no key, one that was applied twice would make two.
  v1::Command post;
  post.mutable_spawn()->set_archetype("post");
  place_on_circle(*post.mutable_spawn()->mutable_position(), static_cast<float>(10 + turn_ % 29),
                  static_cast<float>(turn_));
  send(post, enter);
}

void Bots::set_halt(bool halts) {
  v1::Command command;
  command.mutable_set_variable()->set_name("halt");
  command.mutable_set_variable()->set_flag(halts);
  is_halted_ = halts;
  send(command);
}

Bots::Health Bots::census() {
  Health found;
  for (const v1::Zone& zone : cluster_.zones()) {
    const client::Mirror& mirror = cluster_.client(zone.name()).mirror();
    for (const client::Entity& entity : mirror.entities()) {
      found.emplace(entity.id, mirror.archetype_of(entity) == "ox" ? entity.hp : 0);
    }
  }
  return found;
}

void Bots::audit() {
  set_halt(true);
  rig_.wait_until("all results", [&] { return open_ == 0; });
  std::map<std::string, std::uint64_t> since;
  std::size_t crossings = 0;
  rig_.wait_until("the borders to be quiet", [&] {
    if (std::exchange(crossings, arrivals + departures) != arrivals + departures) {
      since.clear();
    }
    bool is_quiet = arrivals >= departures;
    for (const v1::Zone& zone : cluster_.zones()) {
      const std::uint64_t tick = cluster_.client(zone.name()).mirror().tick();
      is_quiet &= tick >= since.try_emplace(zone.name(), tick).first->second + quiet_ticks;
    }
    return is_quiet;
  });
  const Health found = census();
  const Health expected(account_.begin(), account_.end());
  std::vector<std::pair<std::uint64_t, float>> odd;
  std::set_symmetric_difference(found.begin(), found.end(), expected.begin(), expected.end(),
                                std::back_inserter(odd));
  for (const auto& [id, hp] : odd) {
    UNSCOPED_INFO("entity " << id << " with " << hp << " hp, found " << found.count(id)
                            << " times");
  }
  REQUIRE(odd.empty());
  REQUIRE(arrivals == departures);
  set_halt(false);
}

}  // namespace throng::test
