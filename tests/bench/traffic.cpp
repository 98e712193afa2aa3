// Places where a crowd is hardest to move, which the averages of the walk hide. Each side is
// watched until its last agent is there, or for three minutes. An agent counts towards overlap and
// jitter until it is at its goal, so that a side gains nothing from a long wait for its last few.

#include <fmt/core.h>

#include "bench/figure.hpp"
#include "bench/walk.hpp"
#include "core/trig.hpp"
#include "nav/mesh/query.hpp"
#include "support/scenario.hpp"

namespace throng::bench {
namespace {

constexpr int longest_trial_ticks = 180 * ticks_per_s;

struct Trial {
  std::string name;
  Town town;
  /// It has one goal for each agent.
  Walk walk;
  /// An agent is there once it has come this near to its goal.
  float near_m = goal_reached_m;
  /// For which it is watched on, once all are there.
  int settling_ticks = 0;

  void add(Vec2 from, Vec2 to) {
    const nav::Query query(town.world.content->atlas->mesh({}));
    walk.starts.push_back(query.nearest(at_height(from, 0), {0, 1}).value());
    walk.goals.push_back(query.nearest(at_height(to, 0), {0, 1}).value());
  }

  /// A block, 1.2 m apart, that starts at `from_m` along `way` and moves on by twice its middle.
  void add_stream(Vec2 way, int wide, int deep, float from_m) {
    for (int place = 0; place < wide * deep; ++place) {
      const int rank = place / wide;
      const float across =
          1.2F * (static_cast<float>(place % wide) - static_cast<float>(wide - 1) / 2);
      const Vec2 start = way * -(from_m + 1.2F * static_cast<float>(rank)) + left_of(way) * across;
      add(start, start + way * (2 * from_m + 1.2F * static_cast<float>(deep - 1)));
    }
  }
};

Trial circle() {
  Trial trial{"circle", make_town(test::yard(120, 120))};
  for (int agent = 0; agent < 250; ++agent) {
    const Vec2 start = direction_of(360.0F / 250 * static_cast<float>(agent)) * 50;
    trial.add(start, start * -1);
  }
  return trial;
}

/// A hundred from each side, through a gap of 3 m.
Trial doorway() {
  Trial trial{"doorway",
              make_town(test::yard(80, 40, {{{0, 10.75F}, 1, 18.5F}, {{0, -10.75F}, 1, 18.5F}}))};
  trial.add_stream({1, 0}, 10, 10, 12);
  trial.add_stream({-1, 0}, 10, 10, 12);
  return trial;
}

/// A hundred from each of four streets, which are 12 m wide.
Trial crossing() {
  Trial trial{
      "crossing",
      make_town(test::yard(
          92, 92,
          {{{26, 26}, 40, 40}, {{26, -26}, 40, 40}, {{-26, 26}, 40, 40}, {{-26, -26}, 40, 40}}))};
  for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    trial.add_stream(way, 5, 20, 15);
  }
  return trial;
}

/// They are there once they are in a disc that they half cover, and then pack together.
Trial gathering() {
  constexpr int count = 1000;
  Trial trial{"converge", make_town(test::yard(140, 140))};
  trial.near_m = agent_radius_m * std::sqrt(2.0F * count);
  trial.settling_ticks = 20 * ticks_per_s;
  for (int agent = 0; agent < count; ++agent) {
    const auto number = static_cast<float>(agent);
    trial.add(direction_of(137.5F * number) * std::sqrt(900 + 2.7F * number), {});
  }
  return trial;
}

/// Follows the heading of one agent's steps.
class Heading {
 public:
  /// Whether the step turns back on the last one, or bends against the last bend.
  bool reverses(Vec2 step) {
    constexpr float least_step_m = 0.005F;
    constexpr float least_bend_degrees = 5;
    if (length(step) < least_step_m) {
      return false;
    }
    const float bend = last_ == Vec2{} ? 0 : wrap_degrees(yaw_of(step) - yaw_of(last_));
    last_ = step;
    return std::abs(bend) >= least_bend_degrees &&
           (bend * std::exchange(last_bend_, bend) < 0 || std::abs(bend) > 90);
  }

 private:
  Vec2 last_;
  float last_bend_ = 0;
};

struct Showing {
  double seconds = 0;
  double overlap_percent = 0;
  double reversals_per_s = 0;
};

Showing watch(const Trial& trial, Side& side) {
  const std::size_t count = trial.walk.starts.size();
  std::vector<Assignment> due;
  std::vector<Vec3> positions;
  for (std::size_t agent = 0; agent < count; ++agent) {
    due.push_back({agent, trial.walk.goals[agent]});
    positions.push_back(trial.walk.starts[agent].point);
  }
  std::vector<bool> is_there(count);
  std::vector<bool> is_under_way(count, true);
  std::vector<Heading> headings(count);
  double overlap = 0;
  double reversals = 0;
  double agent_ticks = 0;
  int ticks = 0;
  for (int settled = 0; ticks < longest_trial_ticks;) {
    if (std::count(is_there.begin(), is_there.end(), false) > 0) {
      ++ticks;
    } else if (++settled > trial.settling_ticks) {
      break;
    }
    side.assign(std::exchange(due, {}));
    side.tick();
    for (std::size_t agent = 0; agent < count; ++agent) {
      const Vec3 from = std::exchange(positions[agent], side.position(agent));
      const bool reverses = headings[agent].reverses(flat(positions[agent] - from));
      reversals += reverses && is_under_way[agent] ? 1 : 0;
    }
    const std::vector<bool> overlaps = find_overlaps(positions);
    for (std::size_t agent = 0; agent < count; ++agent) {
      agent_ticks += is_under_way[agent] ? 1 : 0;
      overlap += is_under_way[agent] && overlaps[agent] ? 1 : 0;
      const float away_m = distance(flat(positions[agent]), flat(trial.walk.goals[agent].point));
      is_there[agent] = is_there[agent] || away_m < trial.near_m;
      is_under_way[agent] = is_under_way[agent] && away_m >= goal_reached_m;
    }
    for (const std::size_t agent : side.stopped()) {
      if (!is_there[agent]) {
        due.push_back({agent, trial.walk.goals[agent]});
      }
    }
  }
  return {static_cast<double>(ticks) / ticks_per_s, 100 * overlap / agent_ticks,
          reversals / agent_ticks * ticks_per_s};
}

}  // namespace

void run_traffic(const Report& report) {
  for (const Trial& trial : {circle(), doorway(), crossing(), gathering()}) {
    const Showing ours = watch(trial, *make_ours(trial.town, trial.walk));
    const Showing peer = watch(trial, *make_peer(trial.town, trial.walk));
    const auto tell = [&](const char* name, double Showing::*figure, const char* unit) {
      report({fmt::format("traffic.{}.{}", trial.name, name), ours.*figure, peer.*figure,
              fmt::format("{}; the ratio is ours to the peer's", unit),
              ours.*figure == peer.*figure ? 1 : ours.*figure / peer.*figure});
    };
    tell("time", &Showing::seconds, "s until all are there, or 180 if some never are");
    tell("overlap", &Showing::overlap_percent, "% of agents");
    tell("jitter", &Showing::reversals_per_s, "heading reversals per agent-second");
  }
}

}  // namespace throng::bench
