/// One action at a time has an NPC's body: the last that started and needed it. Any other waits,
/// and starts afresh when the body is free. So an action that ends at once, as one that a reactive
/// node tries at every tick may, must not take it.
#pragma once

#include "mind/frame.hpp"
#include "mind/walking.hpp"

namespace throng::mind {

constexpr Parameter speed_parameter{"speed",
                                    ParameterKind::number,
                                    "200",
                                    "Metres a second, up to the archetype's speed",
                                    {0.01F, motion::max_speed_mps}};

inline bool has_body(const Frame& frame) {
  return frame.world().minds.mover[frame.agent.row] == frame.index;
}

/// Returns false if it must wait.
inline bool take_body(const Frame& frame, bool is_new) {
  Column<TaskIndex>& mover = frame.world().minds.mover;
  const Row row = frame.agent.row;
  if (mover[row] != frame.index && (is_new || mover[row] == no_task)) {
    free_body(frame.world(), row);
    mover.set(row, frame.index);
  }
  return has_body(frame);
}

inline void release_body(const Frame& frame, Status /*how*/) {
  if (has_body(frame)) {
    free_body(frame.world(), frame.agent.row);
  }
}

constexpr TaskSpec bodily(std::string_view name, std::string_view help,
                          std::span<const Parameter> parameters, decltype(TaskSpec::run) run,
                          Slot scratch_words = 0) {
  return {.name = name,
          .help = help,
          .parameters = parameters,
          .run = run,
          .stop = release_body,
          .scratch_words = scratch_words,
          .body_use = BodyUse::walks,
          .afterwards = Afterwards::keeps_on};
}

/// For one whose scratch words begin with a tick.
constexpr TaskSpec timed(TaskSpec spec, Slot handle_at = no_slot) {
  spec.tick_at = 0;
  spec.handle_at = handle_at;
  return spec;
}

constexpr TaskSpec for_squads_too(TaskSpec spec) {
  spec.doer = Doer::either;
  return spec;
}

constexpr TaskSpec restful(TaskSpec spec) {
  spec.may_doze = true;
  return spec;
}

}  // namespace throng::mind
