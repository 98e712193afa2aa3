#include "mind/steering.hpp"

#include "nav/mesh/query.hpp"

namespace throng::mind {

Hold hold_body(const Frame& frame, bool is_new) {
  if (const Mix* mix = frame.agent.mix) {
    return is_new || mix->is_fresh ? Hold::fresh : Hold::kept;
  }
  const bool had_body = has_body(frame);
  if (!take_body(frame, is_new)) {
    return Hold::waiting;
  }
  return had_body && !is_new ? Hold::kept : Hold::fresh;
}

void steer(const Agent& agent, motion::Steer steer) {
  const bool is_fixed =
      agent.body().speed_mps == 0 && agent.body().form != motion::Form::projectile;
  for (Vec3* velocity : {&steer.velocity, &steer.end_velocity}) {
    *velocity =
        is_fixed ? Vec3{} : clamp_length(within_freedom(agent, *velocity), motion::max_speed_mps);
  }
  if (agent.mix != nullptr) {
    agent.mix->latest = steer;
  } else {
    agent.world.steers.set(agent.row, steer);
  }
}

Vec3 velocity_to(const Agent& agent, Vec3 point, float speed_mps) {
  return clamp_length(
      within_freedom(agent, point - agent.position()) * (1 / agent.world.now.step_s()), speed_mps);
}

bool is_way_open(const Agent& agent, std::span<const Vec2> points) {
  nav::Place at = agent.place();
  for (const Vec2 point : points) {
    const Vec3 next = at_height(point, at.point.y);
    const auto enter = [&](const nav::Portal& portal) {
      at.polygon = portal.to;
      return true;
    };
    if (agent.is_free() ? agent.world.atlas->sight()
                              .sweep(at.point, next - at.point, agent.body().radius_m)
                              .has_value()
                        : nav::Query(agent.mesh()).walk(nav::Place(at), point, enter) < 1) {
      return false;
    }
    at.point = next;
  }
  return true;
}

Aim aim_at(const Agent& agent, Row target) {
  const Situation& world = agent.world;
  const senses::Glimpse seen = agent.belief_of(target);
  const Vec3 rise = motion::to_middle(motion::spec_of(world.entities, world.physics, target));
  return {agent.is_free() ? seen.position + rise : seen.position,
          at_height(seen.velocity, agent.is_free() ? world.entities.climb[target] : 0),
          span_m(agent, target, 0), target};
}

std::optional<Aim> aim_of(const Frame& frame) {
  if (frame.has(1)) {
    const std::optional<Vec3> point = frame.point(1);
    return point ? std::optional(Aim{*point}) : std::nullopt;
  }
  const Row target = frame.entity(0);
  return target != no_row ? std::optional(aim_at(frame.agent, target)) : std::nullopt;
}

void show_target(const Agent& agent, Row target) {
  if (target != no_row || agent.mix == nullptr) {
    take_target(agent, target);
  }
}

}  // namespace throng::mind
