/// Actors' velocities, worked out from where the game puts them, so that NPCs can anticipate them.
#pragma once

#include "core/entities.hpp"
#include "core/moment.hpp"

namespace throng::motion {

/// Has the same rows as `Entities`.
struct Tracks : Table {
  Tracks() : Table("tracks") {}

  SparseColumn<Tick> placed_at{*this, "placed_at"};
  /// When it is taken to have stopped, unless the game has moved it again.
  SparseColumn<Tick> stops_at{*this, "stops_at"};
};

/// An actor's first place, one after a long silence, and a teleport all leave it with no velocity.
void place_actor(Entities& entities, Tracks& tracks, Row row, Vec3 position, const Moment& now);

/// As the game says it. It lasts until the actor is next placed, or has been silent for a second.
void set_actor_velocity(Entities& entities, Tracks& tracks, Row row, Vec2 velocity,
                        const Moment& now);

void stop_silent_actors(Entities& entities, const Tracks& tracks, std::span<const Row> actors,
                        const Moment& now);

}  // namespace throng::motion
