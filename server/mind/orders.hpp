/// Orders from the game, which an NPC carries out in place of its brain.
#pragma once

#include <optional>

#include "core/notices.hpp"
#include "mind/agent.hpp"

namespace throng::mind {

/// Each of these replaces whatever the NPC was doing. The caller reports an order that it replaces.
void order_move(const Situation& world, Row row, Vec3 goal, bool keep_home);
/// `stick` is at most 1 long, and `facing` may be `no_facing`.
void order_steer(const Situation& world, Row row, Vec3 stick, float facing, Tick until,
                 bool keep_home);
void order_follow(const Situation& world, Row row, Row target);
void order_attack(const Situation& world, Row row, Row target, bool keep_home);
/// It leads its ward to `goal`, or follows it if that is nowhere.
void order_escort(const Situation& world, Row row, Row ward, Vec3 goal, float slack_m,
                  bool keep_home);
/// `faced` may be no_row.
void order_hold(const Situation& world, Row row, Row faced, Tick until);
void end_order(const Situation& world, Row row);

/// For an NPC that has an order. If the order ends, the brain resumes and this says how it ended.
std::optional<Notice> obey(const Agent& agent);

}  // namespace throng::mind
