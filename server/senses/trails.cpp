#include "senses/trails.hpp"

namespace throng::senses {
namespace {

/// Ticks between samples, so that a high tick rate does not lengthen every trail.
std::uint64_t ticks_per_sample(const Moment& now) {
  return std::max<std::uint64_t>(now.tick_rate / 20, 1);
}

std::uint16_t samples_for(float seconds, const Moment& now) {
  const std::uint64_t step = ticks_per_sample(now);
  const std::uint64_t ticks = now.ticks_in(seconds);
  return static_cast<std::uint16_t>(ticks == 0 ? 0 : (ticks + step - 1) / step + 1);
}

void sample(Trails& trails, Row place, const Entities& entities, Row row) {
  trails.position.update(place, entities.position[row]);
  trails.velocity.update(place, entities.velocity[row]);
}

}  // namespace

void release_trail(Percepts& percepts, Trails& trails, FreeRuns& free, Row row) {
  free.give_back(trails, percepts.trail[row], percepts.trail_length[row]);
  percepts.trail.update(row, no_row);
  percepts.trail_length.update(row, 0);
}

void extend_trails(Percepts& percepts, Trails& trails, FreeRuns& free, const Entities& entities,
                   std::span<const Row> awake, const TrailTimes& times_s, const Moment& now) {
  if (raw(now.tick) % ticks_per_sample(now) != 0 ||
      (times_s == TrailTimes{} && trails.rows() == 0)) {
    return;
  }
  std::array<std::uint16_t, max_factions> lengths{};
  std::transform(times_s.begin(), times_s.end(), lengths.begin(),
                 [&](float seconds) { return samples_for(seconds, now); });
  const std::uint64_t newest = raw(now.tick) / ticks_per_sample(now);
  for (const Row row : awake) {
    const FactionId faction = entities.faction[row];
    const std::uint16_t length = faction == FactionId::none ? 0 : lengths[raw(faction)];
    if (length != percepts.trail_length[row]) {
      release_trail(percepts, trails, free, row);
      percepts.trail.set(row, free.take(trails, length));
      percepts.trail_length.set(row, length);
      for (Row place = 0; place < length; ++place) {
        sample(trails, percepts.trail[row] + place, entities, row);
      }
    } else if (length > 0) {
      sample(trails, percepts.trail[row] + static_cast<Row>(newest % length), entities, row);
    }
  }
}

Glimpse look_back(const Percepts& percepts, const Trails& trails, const Entities& entities, Row row,
                  float delay_s, const Moment& now) {
  const std::uint64_t length = delay_s > 0 ? percepts.trail_length[row] : 0;
  if (length == 0) {
    return {entities.position[row], entities.velocity[row]};
  }
  const std::uint64_t step = ticks_per_sample(now);
  const std::uint64_t newest = raw(now.tick) / step;
  const std::uint64_t then =
      (raw(now.tick) - std::min(now.ticks_in(delay_s), raw(now.tick))) / step;
  const std::uint64_t back = std::min(newest - then, length - 1);
  const Row place = percepts.trail[row] + static_cast<Row>((newest - back) % length);
  return {trails.position[place], trails.velocity[place]};
}

}  // namespace throng::senses
