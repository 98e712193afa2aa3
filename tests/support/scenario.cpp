#include "support/scenario.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "nav/levels/obj.hpp"
#include "support/folders.hpp"

namespace throng::test {

nav::Level yard(float width_m, float depth_m, std::initializer_list<nav::Footprint> walls) {
  nav::Level level;
  nav::add_floor(level, {{}, width_m, depth_m}, 0);
  for (const nav::Footprint& wall : walls) {
    nav::add_block(level, wall, 0, 3);
  }
  return level;
}

sim::LoadedWorld load_text(const std::string& text, const nav::Level& level) {
  const ScratchFolder folder;
  folder.write("level.obj", nav::to_obj(level));
  const std::string path = folder.write(
      "world.yaml", level.triangles.empty() || text.find("level.obj") != std::string::npos
                        ? text
                        : text + "\nmap: level.obj\n");
  return sim::load_world(path, {.cache_folder = sim::default_cache_folder()});
}

Scenario::Scenario(sim::LoadedWorld world)
    : world_(std::move(world)), simulation_(world_.content) {}

Scenario::Scenario(const std::string& text, const nav::Level& level)
    : Scenario(load_text(text, level)) {}

void Scenario::spawn(const std::string& key, const std::string& archetype, Vec3 position) {
  send({sim::Spawn{key, archetype, position}});
}

void Scenario::set_actor(const std::string& key, Vec3 position) {
  send({sim::SetActor{.actor = {.key = key}, .position = position}});
}

void Scenario::order(const std::string& key, Vec3 goal) {
  send({sim::Order{{.key = key}, sim::MoveTo{goal}}});
}

void Scenario::order(EntityId id, Vec3 goal) {
  send({sim::Order{{id}, sim::MoveTo{goal}}});
}

const sim::TickReport& Scenario::step(std::span<const sim::Command> commands) {
  const sim::TickReport& report = simulation_.step(commands);
  events_.insert(events_.end(), report.worlds[0].events.begin(), report.worlds[0].events.end());
  return report;
}

std::string Scenario::attempt(const sim::Command& command) {
  return step({&command, 1}).results.at(0).refusal;
}

void Scenario::tick() {
  for (const sim::CommandResult& result : step(std::exchange(pending_, {})).results) {
    if (!result.refusal.empty()) {
      throw std::runtime_error("a command was refused: " + result.refusal);
    }
  }
}

void Scenario::run(float seconds, const std::function<void()>& after_each_tick) {
  run_until(seconds, [&] {
    if (after_each_tick) {
      after_each_tick();
    }
    return false;
  });
}

float Scenario::run_until(float limit_s, const std::function<bool()>& is_met) {
  const auto rate = static_cast<float>(world_.summary.tick_rate);
  for (long ticks = 1; ticks <= std::lround(limit_s * rate); ++ticks) {
    tick();
    if (is_met()) {
      return static_cast<float>(ticks) / rate;
    }
  }
  return HUGE_VALF;
}

std::vector<Vec3> Scenario::track(const std::string& key, float limit_s) {
  const auto ended = [&] { return count(EventKind::order_done) + count(EventKind::order_failed); };
  const int before = ended();
  std::vector<Vec3> points;
  run_until(limit_s, [&] {
    points.push_back((*this)[key].position);
    return ended() > before;
  });
  return points;
}

Seen Scenario::see(Row row) const {
  const Entities& all = view().entities;
  return {all.id[row],
          all.position[row],
          all.velocity[row],
          all.yaw[row],
          all.radius[row],
          all.hp[row],
          std::string(view().names->of(all.state[row])),
          all.target[row],
          all.link[row],
          all.gait(row),
          all.look_at(row)};
}

Seen Scenario::operator[](const std::string& key) const {
  for (Row row = 0; row < view().entities.rows(); ++row) {
    if (key_of(view().entities, view().keys, row) == key) {
      return see(row);
    }
  }
  throw std::runtime_error("no entity has the key " + key);
}

std::vector<Seen> Scenario::everyone() const {
  std::vector<Seen> all;
  for (Row row = 0; row < view().entities.rows(); ++row) {
    if (is_shown(view().entities.kind[row])) {
      all.push_back(see(row));
    }
  }
  return all;
}

std::map<std::string, int> Scenario::census() const {
  std::map<std::string, int> counts;
  for (const Seen& seen : everyone()) {
    ++counts[seen.state];
  }
  return counts;
}

int Scenario::count(EventKind kind) const {
  return static_cast<int>(std::count_if(events_.begin(), events_.end(),
                                        [&](const Event& event) { return event.kind == kind; }));
}

float length_of(const std::vector<Vec3>& track) {
  float length_m = 0;
  for (std::size_t index = 1; index < track.size(); ++index) {
    length_m += distance(track[index - 1], track[index]);
  }
  return length_m;
}

float nearest_pass(const std::vector<Vec3>& track, Vec3 point) {
  float least_m = HUGE_VALF;
  for (const Vec3 each : track) {
    least_m = std::min(least_m, distance(each, point));
  }
  return least_m;
}

float closest_approach(const std::vector<Seen>& bodies) {
  float least = HUGE_VALF;
  for (std::size_t one = 0; one < bodies.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      least = std::min(least, distance(bodies[one].position, bodies[other].position) /
                                  (bodies[one].radius + bodies[other].radius));
    }
  }
  return least;
}

}  // namespace throng::test
