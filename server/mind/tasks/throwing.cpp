/// The instant actions that set other things moving, and the one that turns a head.

#include <array>

#include "core/trig.hpp"
#include "mind/steering.hpp"
#include "motion/forces.hpp"
#include "motion/homing.hpp"
#include "motion/leaps.hpp"

namespace throng::mind {
namespace {

constexpr std::array shoot_parameters{
    Parameter{"projectile", ParameterKind::projectile, required, "Its archetype"},
    Parameter{"target", ParameterKind::entity, "enemy",
              "Whom it is shot at. With nobody, it goes straight ahead"},
    Parameter{"to", ParameterKind::point, "", "A place to shoot at instead"},
    Parameter{"lead",
              ParameterKind::number,
              "0",
              "It aims at where they would meet, up to so many seconds ahead",
              {0, 1000}},
    Parameter{"turn", ParameterKind::number, "0", "Degrees to the left of its aim", {-1e6F, 1e6F}},
    Parameter{"spread",
              ParameterKind::number,
              "0",
              "Degrees that it may stray to either side, at random",
              {0, 180}}};

Status run_shoot(const Frame& frame, bool /*is_new*/) {
  const Agent& agent = frame.agent;
  const Situation& world = agent.world;
  const auto archetype = static_cast<ArchetypeId>(frame.symbol(0));
  const motion::BodySpec& missile = world.physics.bodies[raw(archetype)];
  const Vec3 origin = agent.position() + motion::to_middle(agent.body());
  const Row target = frame.entity(1);
  std::optional<Vec3> point = frame.point(2);
  if (!point && target != no_row) {
    const senses::Glimpse seen = agent.belief_of(target);
    const Vec3 velocity = at_height(seen.velocity, 0);
    point =
        seen.position + motion::to_middle(motion::spec_of(world.entities, world.physics, target));
    point = *point + velocity * motion::time_to_meet(*point - origin, velocity, missile.speed_mps,
                                                     frame.number(3));
  }
  const Vec3 velocity = point
                            ? motion::throw_at(*point - origin, missile.speed_mps,
                                               world.physics.gravity_mps2 * missile.gravity_share)
                            : at_height(direction_of(world.yaws[agent.row]) * missile.speed_mps, 0);
  const float turn = frame.number(4) + agent.random(Purpose::action, 16 + frame.task.first_argument)
                                           .between(-frame.number(5), frame.number(5));
  // What a projectile shoots is its shooter's.
  const Row own = world.kinetics.missile[agent.row];
  const Mention shooter =
      own == no_row ? Mention::of(world.entities, agent.row)
                    : Mention{world.missiles.shooter[own], world.missiles.shooter_row[own]};
  agent.intend(Shot{archetype, origin, at_height(rotated(flat(velocity), turn), velocity.y),
                    shooter, Mention::of(world.entities, target),
                    world.entities.faction[agent.row]});
  return Status::done;
}

constexpr std::array push_parameters{
    Parameter{"target", ParameterKind::entity, "enemy", "Whom it pushes, however far off"},
    Parameter{"impulse",
              ParameterKind::number,
              "400",
              "Newton-seconds. Less than 0 pulls",
              {-motion::max_force, motion::max_force}},
    Parameter{"angle", ParameterKind::number, "0", "Degrees above the level", {-90, 90}}};

Status run_push(const Frame& frame, bool /*is_new*/) {
  const Agent& agent = frame.agent;
  if (const Row target = frame.entity(0); target != no_row) {
    const Vec3 away =
        unit_or(at_height(flat(agent.world.entities.position[target] - agent.position()), 0),
                at_height(direction_of(agent.world.yaws[agent.row]), 0));
    const Vec2 slope = direction_of(frame.number(2));
    const float impulse = frame.number(1);
    agent.intend(
        Shove{target, away * (impulse * slope.z) + Vec3{0, std::abs(impulse) * slope.x, 0}});
  }
  return Status::done;
}

constexpr std::array look_parameters{
    Parameter{"target", ParameterKind::entity, "enemy",
              "Whom to look at. With nobody, it looks at its action's target again"}};

Status run_look_at(const Frame& frame, bool /*is_new*/) {
  frame.agent.intend(Gaze{frame.entity(0)});
  return Status::done;
}

constexpr std::array throwing_kinds{
    TaskSpec{
        .name = "shoot",
        .help =
            "Launches a projectile from its middle, at that one's speed and allowing for gravity.",
        .form = Form::instant,
        .parameters = shoot_parameters,
        .run = run_shoot},
    TaskSpec{.name = "push",
             .help = "Knocks an entity away from it. The game moves an actor, so that only gets a "
                     "`pushed` event.",
             .form = Form::instant,
             .parameters = push_parameters,
             .run = run_push},
    TaskSpec{.name = "look_at",
             .help = "Sets whom clients see it look at, whatever it does and faces.",
             .form = Form::instant,
             .parameters = look_parameters,
             .run = run_look_at}};

}  // namespace

std::span<const TaskSpec> throwing_specs() {
  return throwing_kinds;
}

}  // namespace throng::mind
