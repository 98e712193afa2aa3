#include "motion/tracking.hpp"

namespace throng::motion {
namespace {

constexpr float longest_silence_s = 1;
constexpr float teleport_speed_mps = 50;

}  // namespace

void place_actor(Entities& entities, Tracks& tracks, Row row, Vec3 position, const Moment& now) {
  const Tick last = tracks.placed_at[row];
  if (last != now.tick) {
    const float seconds = now.seconds_since(last);
    const Vec2 velocity = flat(position - entities.position[row]) * (1 / seconds);
    const bool walked =
        last != Tick{0} && seconds <= longest_silence_s && length(velocity) < teleport_speed_mps;
    entities.velocity.update(row, walked ? velocity : Vec2{});
    tracks.placed_at.set(row, now.tick);
    // A report may come a little late without the actor seeming to stop.
    tracks.stops_at.set(row, now.tick + ((now.tick - last) * 3 / 2 + 1));
  }
  entities.position.set(row, position);
}

void set_actor_velocity(Entities& entities, Tracks& tracks, Row row, Vec2 velocity,
                        const Moment& now) {
  entities.velocity.update(row, velocity + Vec2{});
  tracks.stops_at.set(row, now.after(longest_silence_s));
}

void stop_silent_actors(Entities& entities, const Tracks& tracks, std::span<const Row> actors,
                        const Moment& now) {
  for (const Row row : actors) {
    if (entities.kind[row] == EntityKind::actor && tracks.stops_at[row] == now.tick) {
      entities.velocity.update(row, {});
    }
  }
}

}  // namespace throng::motion
