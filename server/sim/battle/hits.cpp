#include "sim/battle/hits.hpp"

#include "combat/auras.hpp"
#include "mind/walking.hpp"
#include "motion/forces.hpp"
#include "sim/battle/afflictions.hpp"
#include "sim/battle/casts.hpp"
#include "sim/battle/provocation.hpp"

namespace throng::sim {
namespace {

using combat::StatId;

/// The game's own numbers are final, where it has the authority.
float scaled(const Consequences& to, float amount, Row row, StatId stat) {
  const float factor = to.is_game_in_charge() || row == no_row
                           ? 1
                           : std::clamp(combat::stat_of(to.combat, row, stat), 0.0F, 1e6F);
  return std::min(amount, combat::max_amount) * factor + 0.0F;
}

void strain(const Consequences& to, const Hit& hit) {
  combat::Fighters& fighters = to.combat.fighters;
  const Row row = hit.target;
  const float total =
      std::min((to.now() < fighters.strain_ends_at[row] ? fighters.strain[row] : 0) + hit.stagger,
               combat::max_amount);
  const bool is_steadfast =
      to.entities.has(row, flag::casting) && !to.combat.skill_of(row).is_interruptible;
  const bool reels = total > combat::stat_of(to.combat, row, StatId::poise) && !is_steadfast;
  fighters.strain.set(row, reels ? 0 : total);
  fighters.strain_ends_at.set(row, to.minds.now.after(to.combat.rules_of(row).poise_s));
  if (reels) {
    afflict(to, row, {combat::EffectId::stagger, hit.source});
  }
}

void lose_health(const Consequences& to, const Hit& hit, float amount) {
  const float before = to.entities.hp[hit.target];
  // Only the game says who dies, where it has the authority.
  const float least = to.is_game_in_charge() ? std::min(before, 0.001F) : 0;
  to.entities.hp.update(hit.target, std::max(before - amount, least));
  if (hit.source.id != EntityId::none && (before > 0 || to.is_game_in_charge())) {
    combat::note_wound(to.combat, hit.target, hit.source,
                       to.is_game_in_charge() ? amount : std::min(amount, before));
  }
}

Vec3 direction_of_hit(const Entities& entities, const Hit& hit) {
  const Row source = hit.source.find(entities);
  return hit.direction.value_or(
      source == no_row ? Vec3{} : entities.position[hit.target] - entities.position[source]);
}

/// Returns whether it is likely to land.
bool forward_hit(const Consequences& to, const Hit& hit) {
  to.forward(hit.target, {.kind = DeedKind::hit,
                          .source = hit.source.id,
                          .name = std::string(hit.name),
                          .amount = std::min(hit.amount, combat::max_amount),
                          .direction = direction_of_hit(to.entities, hit),
                          .impulse = hit.impulse,
                          .threat_factor = hit.threat_factor,
                          .stagger = hit.stagger,
                          .knocks_back = hit.knocks_back});
  if (const Row source = hit.source.find(to.entities); source != no_row) {
    note_foe(to, source, hit.target);
  }
  return !to.entities.has(hit.target, flag::invulnerable);
}

}  // namespace

void report_miss(const Consequences& to, Row target, EntityId source, Reason reason,
                 std::string_view name) {
  to.report(target, EventKind::missed, reason, name).source = source;
}

bool land_hit(const Consequences& to, const Hit& hit) {
  const Entities& entities = to.entities;
  const Row target = hit.target;
  const Row source = hit.source.find(entities);
  if (!entities.is_alive(target) || (to.is_game_in_charge() && !hit.is_from_game)) {
    return false;
  }
  if (to.is_abroad(target)) {
    return forward_hit(to, hit);
  }
  if (entities.has(target,
                   to.is_game_in_charge() ? flag::evading : flag::evading | flag::invulnerable)) {
    report_miss(to, target, hit.source.id,
                entities.has(target, flag::evading) ? Reason::evading : Reason::immune, hit.name);
    cause_threat(to, target, source, 0, Reason::damage);
    return false;
  }
  const combat::Rules& rules = to.combat.rules_of(target);
  const float amount = scaled(to, scaled(to, hit.amount, source, StatId::damage_dealt), target,
                              StatId::damage_taken);
  const Vec3 direction = unit_or(direction_of_hit(entities, hit), {});
  const Vec3 impulse = direction * hit.impulse.value_or(std::min(amount * rules.impulse_per_damage,
                                                                 motion::max_force)) +
                       Vec3{};
  to.rouse(target);
  lose_health(to, hit, amount);
  to.leave_trace({tactics::Cause::hits, target, entities.position[target], amount});
  Event& event = to.report(target, EventKind::hit, Reason::none, hit.name);
  event.source = hit.source.id;
  event.value = amount;
  event.direction = direction;
  event.impulse = impulse;
  if (source != no_row) {
    note_foe(to, source, target);
    note_foe(to, target, source);
  }
  if (!entities.is_alive(target)) {
    kill(to, {to.mention(target), hit.source.id, direction, impulse});
    return true;
  }
  mind::post_blow(to.minds, to.post, target, source, amount);
  cause_threat(to, target, source,
               std::min(amount * hit.threat_factor * rules.damage_threat, combat::max_amount),
               Reason::damage);
  if (hit.stagger > 0) {
    strain(to, hit);
  }
  if (hit.knocks_back && source != no_row) {
    Event& shove = to.population.report(source, EventKind::pushed);
    shove.target = entities.id[target];
    shove.impulse = impulse;
  }
  if (hit.knocks_back) {
    motion::apply_impulse(arena_of(to), target, impulse);
  }
  return true;
}

void heal(const Consequences& to, Row target, Mention source, float amount, std::string_view name) {
  Entities& entities = to.entities;
  if (!entities.is_alive(target)) {
    return;
  }
  if (to.is_abroad(target)) {
    return to.forward(target, {.kind = DeedKind::heal,
                               .source = source.id,
                               .name = std::string(name),
                               .amount = std::min(amount, combat::max_amount)});
  }
  amount = scaled(to, amount, target, StatId::healing_taken);
  const float full = entities.max_hp[target];
  const float mended = full > 0 ? std::min(amount, full - entities.hp[target]) : 0;
  entities.hp.update(target, mended < amount ? full : std::min(entities.hp[target] + mended, full));
  // Only the game knows how much of it was needed by one whose health the server does not own.
  amount = full > 0 && !to.is_game_in_charge() ? mended : amount;
  if (entities.hp[target] == full && !entities.has(target, flag::engaged)) {
    to.combat.wounds.clear(target);
  }
  Event& event = to.report(target, EventKind::healed, Reason::none, name);
  event.source = source.id;
  event.value = amount;
  if (source.id != EntityId::none && amount > 0) {
    to.pending.healings.push_back({source, to.mention(target), amount});
  }
}

void push(const Consequences& to, Row target, Vec3 impulse) {
  if (to.is_abroad(target)) {
    return to.forward(target, {.kind = DeedKind::push, .direction = impulse});
  }
  to.rouse(target);
  motion::apply_impulse(arena_of(to), target, impulse);
}

void kill(const Consequences& to, const combat::Death& death) {
  const Row row = death.victim.row;
  to.entities.hp.set(row, 0);
  // One that never had health must count as dead too.
  to.entities.max_hp.update(row, to.entities.max_hp[row] > 0 ? to.entities.max_hp[row] : 1);
  if (has_brain(to.entities.kind[row])) {
    end_cast(to, row, Reason::died);
    mind::free_body(to.minds, row);
    motion::set_velocity(to.entities, row, {});
    to.minds.steers.hold(row, to.entities.yaw[row]);
  }
  if (is_somebody(to.entities.kind[row])) {
    to.leave_trace({tactics::Cause::deaths, row, to.entities.position[row]});
  }
  to.pending.deaths.push_back(death);
}

}  // namespace throng::sim
