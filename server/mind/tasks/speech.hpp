/// The actions by which an NPC talks to other NPCs and to the game.
#pragma once

#include <optional>

#include "mind/agent.hpp"

namespace throng::mind {

constexpr float max_loudness = 1000;

/// For an NPC that awaits an answer: the variable that takes it, if any.
std::optional<Address> answer_variable(const Agent& agent);

/// Whether the task is one that can await an answer.
bool is_question(const Task& task);

}  // namespace throng::mind
