/// Why an NPC is doing what it is: its decisions, from a re-simulation that is traced.
#pragma once

#include "replay/playback.hpp"

namespace throng::v1 {
class Explanation;
}

namespace throng::debug {

struct Question {
  std::string instance;
  sim::EntityRef entity;
  Tick tick{};
  /// How far back to trace. What began its present state and fight is traced however old it is.
  float seconds = 30;
  /// The most decisions to give besides those.
  std::size_t limit = 12;
};

constexpr float max_traced_s = 3600;

/// When the entity died or left, if it did so lately.
std::optional<Tick> find_departure(const replay::Archive& archive, const Question& question);

/// For an NPC that has lately died or left, it tells of the time up to that. Throws an InputError
/// if there is no such NPC.
void explain(replay::Playback& playback, const Question& question, v1::Explanation& out);

}  // namespace throng::debug
