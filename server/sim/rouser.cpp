#include "sim/rouser.hpp"

#include <bit>

#include "mind/lifetime.hpp"

namespace throng::sim {
namespace {

/// Each NPC's distance is judged, and each actor wakes those around it, this often.
constexpr float review_period_s = 0.5F;
/// An actor that has come this far does not wait for its turn.
constexpr float rushed_m = 5;
/// One that is awake sleeps only this much farther off, so that the border does not flicker.
constexpr float sleep_margin_m = 2;
constexpr std::uint64_t least_slow_period = 4;

}  // namespace

void Rouser::enlist(Row row) {
  const Entities& entities = state_.entities;
  if (is_actor(entities.kind[row])) {
    actors_.insert(std::lower_bound(actors_.begin(), actors_.end(), row), row);
    is_index_fresh_ = false;
  }
  if (entities.kind[row] == EntityKind::squad) {
    book(row);
    return;
  }
  if (!activity_.is_asleep(row)) {
    activity_.awake.insert(row);
    return;
  }
  ++asleep_;
  sleepers_.add({row, flat(entities.position[row]),
                 static_cast<std::uint8_t>(senses::roster_of(entities.faction[row]))},
                entities.radius[row]);
  book(row);
  if (state_.wakes.roused_until[row] > minds_.now.tick) {
    activity_.disturbed.push_back(row);
  }
}

void Rouser::admit(Row row) {
  if (activity_.spec != nullptr && !is_restless(row) &&
      !state_.boards.is_drilled(state_.minds.squad[row])) {
    index_actors();
    if (distance_to_actors(state_.entities.position[row]) == HUGE_VALF) {
      fall_asleep(row);
    }
  }
}

void Rouser::strike_off(Row row) {
  if (is_actor(state_.entities.kind[row])) {
    actors_.erase(std::lower_bound(actors_.begin(), actors_.end(), row));
    is_index_fresh_ = false;
  }
  if (activity_.is_asleep(row)) {
    --asleep_;
    sleepers_.remove(row, flat(state_.entities.position[row]));
  }
  activity_.awake.erase(row);
}

void Rouser::index_actors() {
  if (!std::exchange(is_index_fresh_, true)) {
    const float strip_m = std::max(activity_.spec->near_m, activity_.spec->sleep_m / 4);
    actor_index_.build(actors_, state_.entities.position.values(), strip_m, strip_m / 4);
  }
}

float Rouser::distance_to_actors(Vec3 place) const {
  const mind::ActivitySpec& spec = *activity_.spec;
  float least = HUGE_VALF;
  // Looking near first keeps it cheap where actors crowd.
  for (const float reach_m : {spec.near_m, spec.sleep_m + sleep_margin_m}) {
    const Vec2 reach{reach_m, reach_m};
    actor_index_.for_runs(flat(place) - reach, flat(place) + reach, [&](SlotRange run) {
      for (std::uint32_t slot = run.begin; slot < run.end && least > square(spec.near_m); ++slot) {
        least = std::min(
            least,
            length_squared(flat(state_.entities.position[actor_index_.row_at(slot)] - place)));
      }
    });
    if (least <= square(spec.near_m)) {
      return 0;
    }
  }
  return least <= square(spec.sleep_m + sleep_margin_m) ? std::sqrt(least) : HUGE_VALF;
}

bool Rouser::is_restless(Row row) const {
  const Entities& entities = state_.entities;
  const Stance stance = entities.stance[row];
  return entities.kind[row] != EntityKind::npc ||
         minds_.library.temperaments[raw(entities.archetype[row])].never_sleeps ||
         entities.has(row, flag::engaged | flag::evading | flag::casting | flag::feared) ||
         state_.minds.order[row] != mind::OrderKind::none ||
         state_.fighters.owner.ids[row] != EntityId::none ||
         minds_.now.tick <
             std::max(state_.wakes.roused_until[row], state_.kinetics.force_until[row]) ||
         motion::is_loose(stance) || stance == Stance::leaping || is_astray(row);
}

bool Rouser::is_astray(Row row) const {
  const ZoneId own = state_.globals.zone[0];
  const Row board = state_.minds.squad[row];
  return own != ZoneId::none && (board == mind::no_squad || state_.boards.leader[board] == row) &&
         zoning_[own].outside_m(flat(state_.entities.position[row])) > zoning_.margin_m;
}

void Rouser::judge(Row row) {
  const mind::ActivitySpec& spec = *activity_.spec;
  const Entities& entities = state_.entities;
  if (entities.has(row, flag::engaged)) {
    activity_.rouse(row, minds_.now);
    activity_.rouse(state_.fighters.victim[row].find(entities), minds_.now);
  }
  const Row squad = state_.minds.squad[row];
  const float away_m = is_restless(row) ? 0 : distance_to_actors(entities.position[row]);
  if (away_m < HUGE_VALF) {
    keep_awake(squad);
  }
  if (away_m == HUGE_VALF && entities.link[row] == LinkKind::none &&
      minds_.now.tick >= state_.boards.awake_until[squad]) {
    fall_asleep(row);
    return;
  }
  const float share =
      away_m == 0 ? 0 : std::min((away_m - spec.near_m) / (spec.sleep_m - spec.near_m), 1.0F);
  const std::uint64_t period = std::bit_floor(
      std::min<std::uint64_t>(minds_.now.ticks_in(1.5F * share * spec.interval_s),
                              std::min<std::uint64_t>(minds_.now.ticks_in(spec.interval_s), 256)));
  // To skip fewer would save less than dozing does.
  const auto skips = static_cast<std::uint8_t>(period < least_slow_period ? 0 : period - 1);
  if (skips == 0 || state_.wakes.skips[row] == 0) {
    state_.wakes.alarm.update(row, skips == 0 ? senses::never : minds_.now.tick);
  }
  state_.wakes.skips.update(row, skips);
}

/// It gives up all that it can get again, since sleepers are most of a large world's memory.
void Rouser::fall_asleep(Row row) {
  motion::Walkers& walkers = state_.walkers;
  motion::set_velocity(state_.entities, row, {});
  motion::release_route(walkers, state_.routes, state_.free_routes, row);
  motion::release_stops(walkers, state_.stops, state_.free_stops, row);
  walkers.corridor.update(row, {});
  walkers.corridor_end.update(row, 0);
  if (walkers.move[row] == motion::Move::under_way && walkers.form[row] == motion::Form::walker) {
    motion::request_route(walkers, row);
  }
  mind::close_senses(minds_, state_.free_contacts, row);
  senses::release_trail(state_.percepts, state_.trails, state_.free_trails, row);
  state_.wakes.is_asleep.set(row, 1);
  state_.wakes.skips.update(row, 0);
  state_.wakes.roused_until.update(row, {});
  // A last thought finds out when its next timer is due.
  state_.wakes.alarm.set(row, minds_.now.tick);
  activity_.awake.erase(row);
  enlist(row);
}

void Rouser::wake_alone(Row row) {
  if (!activity_.is_asleep(row)) {
    return;
  }
  --asleep_;
  sleepers_.remove(row, flat(state_.entities.position[row]));
  state_.wakes.is_asleep.set(row, 0);
  state_.wakes.alarm.update(row, senses::never);
  state_.wakes.dreams.update(row, 0);
  mind::open_senses(minds_, state_.free_contacts, row);
  minds_.dozes.rouse(row);
  activity_.awake.insert(row);
}

void Rouser::keep_awake(Row board) {
  if (!state_.boards.is_drilled(board)) {
    return;
  }
  if (minds_.now.tick >= state_.boards.awake_until[board]) {
    for (const Row member : minds_.musters.of(board)) {
      wake_alone(member);
    }
  }
  state_.boards.awake_until.update(board, minds_.now.after(review_period_s) + 1);
}

void Rouser::wake(Row row) {
  if (activity_.is_asleep(row)) {
    keep_awake(state_.minds.squad[row]);
    wake_alone(row);
  }
}

void Rouser::wake_around(Row actor) {
  const Vec3 place = state_.entities.position[actor];
  state_.wakes.woke_at.update(actor, place);
  sleepers_.for_rows_near(senses::everyone, flat(place), activity_.spec->sleep_m,
                          [&](Row row) { to_wake_.push_back(row); });
  for (const Row row : to_wake_) {
    wake(row);
  }
  to_wake_.clear();
}

void Rouser::review() {
  if (activity_.spec != nullptr) {
    is_index_fresh_ = false;
    index_actors();
    std::vector<Row>& disturbed = activity_.disturbed;
    std::sort(disturbed.begin(), disturbed.end());
    for (const Row row : disturbed) {
      if (state_.wakes.roused_until[row] > minds_.now.tick) {
        wake(row);
      }
    }
    const Rota rota(minds_.now, review_period_s);
    for (const Row actor : actors_) {
      if (rota.is_due(actor) ||
          !(distance(state_.wakes.woke_at[actor], state_.entities.position[actor]) < rushed_m)) {
        wake_around(actor);
      }
    }
    activity_.awake.refresh();
    for (const Row row : activity_.awake) {
      if (rota.is_due(row) && state_.entities.kind[row] == EntityKind::npc) {
        judge(row);
      }
    }
    // They are about to move.
    is_index_fresh_ = false;
  }
  activity_.awake.refresh();
}

Tick Rouser::alarm_of(Row row) const {
  return activity_.is_asleep(row) || state_.entities.kind[row] == EntityKind::squad
             ? std::min(state_.wakes.alarm[row], state_.fighters.due[row])
             : senses::never;
}

void Rouser::book(Row row) {
  if (alarm_of(row) != senses::never) {
    alarms_.emplace(alarm_of(row), row);
  }
}

void Rouser::ring_alarms() {
  for (const Row row : activity_.disturbed) {
    book(row);
  }
  // Those that were roused since the review wait for the next.
  std::erase_if(activity_.disturbed, [&](Row row) {
    return !activity_.is_asleep(row) || state_.wakes.roused_until[row] <= minds_.now.tick;
  });
  for (; !alarms_.empty() && alarms_.top().first <= minds_.now.tick; alarms_.pop()) {
    if (const Row row = alarms_.top().second; alarm_of(row) <= minds_.now.tick) {
      activity_.dreamers.insert(row);
    }
  }
  activity_.dreamers.refresh();
}

void Rouser::set_alarms() {
  for (const Row row : activity_.dreamers) {
    book(row);
  }
  activity_.dreamers.clear();
  // One that sleeps and wakes many times before a far timer is due leaves a booking each time.
  if (alarms_.size() > 2 * std::size_t{state_.entities.rows()} + 1024) {
    book_all();
  }
}

void Rouser::book_all() {
  alarms_ = {};
  for (Row row = 0; row < state_.entities.rows(); ++row) {
    book(row);
  }
}

void Rouser::wake_undermined(const nav::Atlas& before) {
  const motion::Walkers& walkers = state_.walkers;
  for (Row row = 0; activity_.spec != nullptr && row < walkers.rows(); ++row) {
    const nav::ChartId chart = walkers.chart[row];
    if (activity_.is_asleep(row) && walkers.polygon[row] != nav::PolyRef::none &&
        !minds_.atlas->mesh(chart).keeps(before.mesh(chart), walkers.polygon[row])) {
      wake(row);
    }
  }
}

}  // namespace throng::sim
