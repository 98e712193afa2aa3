#include "sim/battle/casts.hpp"

#include "combat/auras.hpp"
#include "mind/casting.hpp"
#include "mind/walking.hpp"
#include "sim/battle/strikes.hpp"

namespace throng::sim {
namespace {

using combat::CastStage;
using combat::Skill;

constexpr float deliberate_error_degrees = 25;
/// Some motions never end by themselves.
constexpr float longest_motion_s = 30;
/// After a refusal, it asks for the same skill again no sooner than this.
constexpr float retry_s = 1;

void wind_clock(const combat::Records& records, Row row, combat::ClockId clock, Tick ready_at) {
  Row item = records.cooldowns.find(row, records.cooldowns->clock, clock);
  if (item == no_row) {
    item = records.cooldowns.add(row);
    records.cooldowns->clock.set(item, clock);
  }
  records.cooldowns->ready_at.set(item, ready_at);
}

void wind_clocks(const Consequences& to, Row row, const Skill& skill, float own_s, float group_s) {
  for (const combat::ClockId clock : skill.clocks) {
    wind_clock(to.combat, row, clock,
               to.minds.now.after(clock == skill.clocks.front() ? own_s : group_s));
  }
}

Event& report_cast(const Consequences& to, Row row, EventKind kind, Reason reason) {
  const combat::Casts& casts = to.combat.casts;
  Event& event = to.report(row, kind, reason, to.combat.book.name_of(casts.skill[row]));
  event.target = casts.target.ids[row];
  event.cast = casts.number[row];
  return event;
}

void enter_stage(const Consequences& to, Row row, CastStage stage, float seconds) {
  to.combat.casts.stage.set(row, stage);
  to.combat.casts.stage_ends_at.set(row, to.minds.now.after(seconds));
}

bool is_stage_over(const Consequences& to, Row row, CastStage stage) {
  return to.combat.casts.stage[row] == stage && to.now() >= to.combat.casts.stage_ends_at[row];
}

/// As it ends, those go too that rounding to ticks has put past its end.
void play_cues(const Consequences& to, Row row, bool is_ending) {
  const std::uint64_t elapsed = to.now() - to.combat.casts.began_at[row];
  const Skill& skill = to.combat.skill_of(row);
  for (const combat::Cue& cue : skill.cues) {
    const std::uint64_t due = to.minds.now.ticks_in(cue.at_s);
    if (is_ending ? due > elapsed && !skill.has_motion : due == elapsed) {
      Event& event = report_cast(to, row, EventKind::cue, Reason::none);
      event.name = cue.name;
      event.text = cue.kind;
    }
  }
}

void stay_active(const Consequences& to, Row row, const Skill& skill) {
  combat::Casts& casts = to.combat.casts;
  if (casts.stride[row] != combat::Stride::none &&
      to.minds.now.seconds_since(casts.began_at[row]) >
          skill.windup_s + std::max(skill.active_s, longest_motion_s)) {
    casts.stride.set(row, combat::Stride::none);
    mind::restart_body(to.minds, row);
  }
  const bool is_moving = casts.stride[row] != combat::Stride::none;
  if (!is_moving || !skill.strikes_at_end) {
    strike(to, row);
  }
  // What it struck may have been itself.
  if (to.entities.has(row, flag::casting) && !is_moving &&
      is_stage_over(to, row, CastStage::active)) {
    own_up_to_miss(to, row);
    enter_stage(to, row, CastStage::recovery, skill.recovery_s);
  }
}

}  // namespace

void begin_cast(const Consequences& to, Row row, combat::SkillId skill_id, Row target) {
  const Skill& skill = to.combat.book[skill_id];
  const mind::Agent agent(to.minds, row);
  combat::Casts& casts = to.combat.casts;
  if (!to.entities.is_alive(row) || mind::is_busy(agent) ||
      mind::is_hindered(to.entities, row, skill)) {
    return;
  }
  RandomStream random = agent.random(Purpose::cast);
  const float error = random.chance(0.5F) ? deliberate_error_degrees : -deliberate_error_degrees;
  to.entities.set_flags(row, flag::casting, true);
  to.rouse(row);
  casts.skill.set(row, skill_id);
  casts.target.update(row, to.mention(target));
  casts.point.set(row, to.entities.position[target != no_row ? target : row]);
  casts.began_at.set(row, to.now());
  casts.error.update(row, random.chance(skill.miss_chance) ? error : 0);
  casts.awaits_answer.update(row, to.is_game_in_charge() ? 1 : 0);
  casts.next.update(row, combat::SkillId::none);
  ++casts.number.edit(row);
  enter_stage(to, row, CastStage::windup, skill.windup_s);
  const float haste = std::max(combat::stat_of(to.combat, row, combat::StatId::haste), 0.01F);
  wind_clocks(to, row, skill, skill.cooldown_s / haste, skill.group_cooldown_s / haste);
  if (!skill.is_mobile) {
    mind::restart_body(to.minds, row);
  }
  Event& event = report_cast(
      to, row, to.is_game_in_charge() ? EventKind::cast_requested : EventKind::cast, Reason::none);
  event.text = skill.title;
  event.value = skill.windup_s;
  event.point = casts.point[row];
}

void advance_cast(const Consequences& to, Row row) {
  combat::Casts& casts = to.combat.casts;
  const Skill& skill = to.combat.skill_of(row);
  if (motion::is_loose(to.entities.stance[row]) &&
      to.minds.walkers.form[row] == motion::Form::walker) {
    return end_cast(to, row, Reason::interrupted);
  }
  play_cues(to, row, false);
  if (is_stage_over(to, row, CastStage::windup)) {
    enter_stage(to, row, CastStage::active, skill.active_s);
    casts.stride.update(row, skill.has_motion ? combat::Stride::due : combat::Stride::none);
    release(to, row);
  }
  if (to.entities.has(row, flag::casting) && casts.stage[row] == CastStage::active) {
    stay_active(to, row, skill);
  }
  if (to.entities.has(row, flag::casting) && is_stage_over(to, row, CastStage::recovery)) {
    play_cues(to, row, true);
    enter_stage(to, row, CastStage::waiting, to.combat.rules_of(row).answer_s);
  }
  if (casts.stage[row] == CastStage::waiting && casts.awaits_answer[row] == 0) {
    end_cast(to, row, Reason::done);
  } else if (is_stage_over(to, row, CastStage::waiting)) {
    end_cast(to, row, Reason::timed_out);
  }
}

void end_cast(const Consequences& to, Row row, Reason reason) {
  if (!to.entities.has(row, flag::casting)) {
    return;
  }
  combat::Casts& casts = to.combat.casts;
  const Skill& skill = to.combat.skill_of(row);
  const bool was_moving = casts.stride[row] != combat::Stride::none;
  to.entities.set_flags(row, flag::casting, false);
  to.combat.struck.clear(row);
  casts.outcome.set(row, reason);
  casts.stride.update(row, combat::Stride::none);
  if (reason == Reason::done && skill.combo != combat::SkillId::none) {
    casts.next.set(row, skill.combo);
    casts.next_until.set(row, to.minds.now.after(skill.combo_window_s) + 1);
  } else if (reason == Reason::refused) {
    wind_clocks(to, row, skill, retry_s, 0);
  }
  to.minds.dozes.rouse(row);
  if (was_moving) {
    mind::restart_body(to.minds, row);
  }
  report_cast(to, row, EventKind::cast_ended, reason);
}

void interrupt(const Consequences& to, Row row, float lockout_s) {
  if (to.is_abroad(row)) {
    to.forward(row, {.kind = DeedKind::interrupt, .seconds = lockout_s});
  } else if (to.entities.has(row, flag::casting) && to.combat.skill_of(row).is_interruptible &&
             to.combat.casts.stage[row] <= CastStage::active) {
    end_cast(to, row, Reason::interrupted);
    to.combat.casts.locked_until.set(row, to.minds.now.after(lockout_s));
  }
}

}  // namespace throng::sim
