/// The action that takes an archetype's steps round a target.

#include "motion/footwork.hpp"

#include <array>

#include "core/trig.hpp"
#include "mind/steering.hpp"

namespace throng::mind {
namespace {

using motion::Figure;

/// A move with less room than this is not worth making.
constexpr float least_move_m = 0.25F;

constexpr std::array footwork_parameters{
    target_parameter, to_parameter,
    Parameter{"move",
              ParameterKind::choice,
              "",
              "Just this one, after which it succeeds; it fails if that is blocked",
              {},
              motion::figure_names}};

struct Stepping {
  Tick rests_until;
  /// Where the two stood when the move began.
  Vec2 start;
  Vec2 target;
  float done_m;
  Figure figure;
  std::uint8_t is_moving;
  std::uint8_t is_leftward;
  /// Of a chain that goes in order.
  std::uint8_t next;
};

static_assert(sizeof(Stepping) == 32);

class Stepper {
 public:
  Stepper(const Frame& frame, Hold hold, bool is_new, Vec2 target)
      : frame_(frame),
        agent_(frame.agent),
        spec_(agent_.temperament.footwork),
        target_(target),
        step_(is_new ? Stepping{} : frame.get<Stepping>()) {
    // A chain that has lent its body to a skill goes on with its next move.
    step_ = hold == Hold::fresh ? Stepping{.next = step_.next} : step_;
  }

  Status run() {
    const bool is_single = frame_.has(2);
    Status status = Status::running;
    if (step_.is_moving != 0 && is_thwarted(agent_, 0.2F)) {
      step_.is_moving = 0;
      status = is_single ? Status::failed : status;
    }
    if (status == Status::running && step_.is_moving == 0 && frame_.now() >= step_.rests_until) {
      status = is_single ? (begin(static_cast<Figure>(frame_.symbol(2))) ? status : Status::failed)
                         : begin_next();
    }
    if (step_.is_moving == 0) {
      stand_facing(agent_, facing());
    } else if (advance()) {
      step_.is_moving = 0;
      rest();
      status = is_single ? Status::done : status;
    }
    frame_.put(step_);
    return status;
  }

 private:
  Vec2 here() const { return flat(agent_.position()); }
  float facing() const { return yaw_of(target_ - here()); }

  motion::Track track() const {
    return {spec_, step_.figure, step_.start, step_.target, step_.is_leftward != 0 ? 1.0F : -1.0F};
  }

  void rest() {
    step_.rests_until =
        agent_.world.now.after(
            agent_.random(Purpose::action, 4).between(spec_.pause_s[0], spec_.pause_s[1])) +
        1;
  }

  /// It tries both sides, for a figure that has two.
  bool begin(Figure figure) {
    const float least_m = std::min(spec_.nearest_m, distance(here(), target_)) - 0.01F;
    const auto is_too_near = [&](Vec2 point) { return distance(point, target_) < least_m; };
    step_ = {.start = here(),
             .target = target_,
             .figure = figure,
             .is_leftward = static_cast<std::uint8_t>(agent_.random(Purpose::action, 5).below(2)),
             .next = step_.next};
    for (int side = 0; side < 2 && step_.is_moving == 0; ++side) {
      step_.is_leftward ^= 1U;
      const motion::Track line = track();
      step_.is_moving =
          line.length_m() >= least_move_m &&
                  std::none_of(line.points().begin(), line.points().end(), is_too_near) &&
                  is_way_open(agent_, line.points())
              ? 1
              : 0;
    }
    return step_.is_moving != 0;
  }

  /// A move that is blocked gives way to the next.
  Status begin_next() {
    if (distance(here(), target_) > spec_.farthest_m) {
      return begin(Figure::in_far) ? Status::running : Status::failed;
    }
    const std::size_t count = spec_.figures.size();
    std::uint64_t blocked = 0;
    for (std::uint32_t tried = 0; tried < count; ++tried) {
      const std::size_t place =
          spec_.weights.empty()
              ? step_.next % count
              : pick_weighted(agent_.random(Purpose::choice, 0x10000U + tried), count,
                              [&](std::size_t each) {
                                return (blocked >> each & 1U) != 0 ? 0 : spec_.weights[each];
                              });
      step_.next = static_cast<std::uint8_t>((place + 1) % count);
      if (place == count || begin(spec_.figures[place])) {
        break;
      }
      blocked |= std::uint64_t{1} << place;
    }
    if (step_.is_moving == 0) {
      step_.rests_until = agent_.world.now.after(0.5F);
    }
    return Status::running;
  }

  /// Returns whether the move ends with this tick.
  bool advance() {
    if (!is_valid_point({step_.start.x, step_.done_m, step_.start.z}) ||
        !is_valid_point(at_height(step_.target, 0))) {
      return true;
    }
    const motion::Track line = track();
    const float speed_mps = agent_.top_speed_mps() * motion::speed_share(spec_, step_.figure);
    step_.done_m += speed_mps * agent_.world.now.step_s();
    const bool ends = step_.done_m >= line.length_m();
    const Vec3 velocity = velocity_to(
        agent_, at_height(line.point_at(step_.done_m), agent_.position().y), 1.25F * speed_mps);
    const Vec2 next = here() + flat(velocity) * agent_.world.now.step_s();
    // It stops short of its target by itself, and need not be steered round that.
    const bool steps_in = step_.figure >= Figure::in_short && step_.figure <= Figure::in_far &&
                          distance(next, target_) < 2 + 0.5F * speed_mps;
    steer(agent_, {steps_in ? motion::Drive::forced : motion::Drive::prompt, velocity,
                   ends ? Vec3{} : velocity, yaw_of(target_ - next)});
    return ends;
  }

  const Frame& frame_;
  const Agent& agent_;
  const motion::FootworkSpec& spec_;
  Vec2 target_;
  Stepping step_;
};

Status run_footwork(const Frame& frame, bool is_new) {
  const std::optional<Aim> aim = aim_of(frame);
  if (!aim) {
    release_body(frame, Status::failed);
    return Status::failed;
  }
  const Hold hold = hold_body(frame, is_new);
  if (hold == Hold::waiting) {
    return Status::running;
  }
  show_target(frame.agent, aim->row);
  return Stepper(frame, hold, is_new, flat(aim->point)).run();
}

constexpr std::array footwork_kinds{timed(
    steered("footwork",
            "Faces its target, and steps round it as the archetype's `footwork` says. It fails if "
            "there is none, or if that is too far off with no straight way there.",
            footwork_parameters, run_footwork, words_in<Stepping>, true))};

}  // namespace

std::span<const TaskSpec> footwork_specs() {
  return footwork_kinds;
}

}  // namespace throng::mind
