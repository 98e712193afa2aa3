/// Walks one side of the benchmark's walk, and measures it.
#pragma once

#include <algorithm>
#include <numeric>

#include "bench/figure.hpp"
#include "bench/walk.hpp"

namespace throng::bench {

constexpr int warm_up_ticks = 300;
constexpr int measured_ticks = 400;
/// The sides take turns of this many ticks, so that both meet the same noise.
constexpr int ticks_per_turn = 20;

class Runner {
 public:
  Runner(std::unique_ptr<Side> side, const Walk& walk)
      : side_(std::move(side)),
        walk_(walk),
        reached_(walk.starts.size()),
        positions_(walk.starts.size()) {
    for (std::size_t agent = 0; agent < reached_.size(); ++agent) {
      due_.push_back({agent, walk.goal(agent, 0)});
    }
  }

  void take_turn(bool measured) {
    double spent_us = 0;
    for (int tick = 0; tick < ticks_per_turn; ++tick) {
      side_->assign(due_);
      const double before_us = thread_time_us();
      side_->tick();
      spent_us += thread_time_us() - before_us;
      const std::size_t goals = hand_out_goals();
      goals_ += measured ? goals : 0;
    }
    if (measured) {
      costs_us_.push_back(spent_us / ticks_per_turn / agents());
      const std::vector<bool> overlaps = find_overlaps(positions_);
      overlaps_.push_back(
          100 * static_cast<double>(std::count(overlaps.begin(), overlaps.end(), true)) / agents());
    }
  }

  /// Per agent and tick: the median turn.
  double cost_us() const { return median(costs_us_); }

  double goals_per_minute() const {
    return static_cast<double>(goals_) / agents() / (measured_ticks / (60.0 * ticks_per_s));
  }

  double overlap_percent() const {
    return std::accumulate(overlaps_.begin(), overlaps_.end(), 0.0) /
           static_cast<double>(overlaps_.size());
  }

 private:
  double agents() const { return static_cast<double>(reached_.size()); }

  /// One that stopped short of its goal earns nothing, and is sent there again.
  std::size_t hand_out_goals() {
    std::vector<bool> stopped(reached_.size());
    for (const std::size_t agent : side_->stopped()) {
      stopped[agent] = true;
    }
    due_.clear();
    std::size_t goals = 0;
    for (std::size_t agent = 0; agent < reached_.size(); ++agent) {
      positions_[agent] = side_->position(agent);
      if (current_.size() == agent) {
        current_.push_back(walk_.goal(agent, 0).point);
      }
      const bool there = distance(flat(positions_[agent]), flat(current_[agent])) < goal_reached_m;
      if (there || stopped[agent]) {
        goals += there ? 1 : 0;
        reached_[agent] += there ? 1 : 0;
        due_.push_back({agent, walk_.goal(agent, reached_[agent])});
        current_[agent] = due_.back().goal.point;
      }
    }
    return goals;
  }

  std::unique_ptr<Side> side_;
  const Walk& walk_;
  std::vector<std::size_t> reached_;
  std::vector<Vec3> positions_;
  std::vector<Vec3> current_;
  std::vector<Assignment> due_;
  std::size_t goals_ = 0;
  std::vector<double> costs_us_;
  std::vector<double> overlaps_;
};

}  // namespace throng::bench
