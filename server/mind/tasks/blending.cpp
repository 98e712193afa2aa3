/// The nodes that make one motion of several.

#include <array>
#include <utility>

#include "mind/steering.hpp"
#include "mind/tasks/strands.hpp"

namespace throng::mind {
namespace {

using motion::Drive;
using motion::Steer;

/// The steers of a blend's children so far.
class Blend {
 public:
  /// `top_speed_mps` is shared out by priority; without it, they are averaged by weight.
  explicit Blend(std::optional<float> top_speed_mps) : spare_mps_(top_speed_mps) {}

  void add(const Steer& steer, float weight) {
    if (weight <= 0 || is_taken_over_) {
      return;
    }
    if (steer.stance == Stance::winding_up || steer.stance == Stance::dashing) {
      is_taken_over_ = true;
      sum_ = steer;
      return;
    }
    if (spare_mps_) {
      weight = std::min(1.0F, *spare_mps_ / std::max(length(steer.velocity), 1e-6F));
      *spare_mps_ = std::max(*spare_mps_ - weight * length(steer.velocity), 0.0F);
    }
    Steer& sum = sum_ ? *sum_ : sum_.emplace();
    sum.drive = std::max(sum.drive, std::min(steer.drive, Drive::prompt));
    sum.velocity = sum.velocity + steer.velocity * weight;
    sum.end_velocity = sum.end_velocity + steer.end_velocity * weight;
    if (sum.facing == motion::no_facing) {
      sum.facing = steer.facing;
      sum.turn_rate = steer.turn_rate;
    }
    weights_ += weight;
  }

  std::optional<Steer> result() const {
    std::optional<Steer> mean = sum_;
    if (mean && !spare_mps_ && !is_taken_over_) {
      mean->velocity = mean->velocity * (1 / std::max(weights_, 1e-20F));
      mean->end_velocity = mean->end_velocity * (1 / std::max(weights_, 1e-20F));
    }
    return mean;
  }

 private:
  std::optional<float> spare_mps_;
  std::optional<Steer> sum_;
  float weights_ = 0;
  bool is_taken_over_ = false;
};

/// The child that `leads` decides how it ends. Any other that ends starts again at the next tick.
template <bool by_weight>
Status run_blend(const Frame& frame, bool is_new) {
  Agent& agent = frame.agent;
  const int count = for_strands(frame, [&](TaskIndex, Slot place) {
    if (is_new) {
      frame.put(Strand{}, place);
    }
  });
  const Hold hold = hold_body(frame, is_new);
  if (hold == Hold::waiting) {
    return Status::running;
  }
  Mix mix{hold == Hold::fresh};
  Mix* const outer = std::exchange(agent.mix, &mix);
  Blend blend(by_weight ? std::nullopt : std::optional(agent.top_speed_mps()));
  const int leader = by_weight ? 0 : count - 1;
  Status status = Status::running;
  StateId label = agent.label;
  for_strands(frame, [&](TaskIndex child, Slot place) {
    auto strand = frame.get<Strand>(place);
    const Status own = run_branch(agent, child, strand.cursor);
    frame.put(strand, place);
    if (const std::optional<Steer> given = std::exchange(mix.latest, std::nullopt)) {
      blend.add(*given, by_weight ? clamp_to(frame.value(place).x, {0, 1e9F}) : 1);
    }
    status = place == leader ? own : status;
    agent.label = label = place == leader ? agent.label : label;
  });
  agent.mix = outer;
  if (const std::optional<Steer> result = blend.result()) {
    steer(agent, *result);
  }
  return status;
}

constexpr TaskSpec blend_kind(std::string_view name, std::string_view help, Form form,
                              decltype(TaskSpec::run) run) {
  return {.name = name,
          .help = help,
          .form = form,
          .run = run,
          .stop =
              [](const Frame& frame, Status how) {
                stop_strands(frame, how);
                release_body(frame, how);
              },
          .carry = carry_strands,
          .scratch_words_per_child = words_in<Strand>,
          .has_concurrent_children = true,
          .body_use = BodyUse::blends};
}

constexpr std::array blending_kinds{
    blend_kind(
        "blend",
        "Runs motions at once, and moves by the mean of those that are running, by the `weight` "
        "of each. It ends when its first child does; any other starts again.",
        Form::weighted, run_blend<true>),
    blend_kind(
        "prioritise",
        "Runs motions at once. Each in turn adds what it can with the speed that is left. It "
        "ends when its last child does; any other starts again.",
        Form::composite, run_blend<false>)};

}  // namespace

std::span<const TaskSpec> blending_specs() {
  return blending_kinds;
}

}  // namespace throng::mind
