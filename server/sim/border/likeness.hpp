/// What one zone shows another of an entity. It goes by names, so it outlasts a change of content.
#pragma once

#include "sim/border/frontier.hpp"

namespace throng::sim {

/// A mirror goes on at the velocity that it last heard of, for this long.
constexpr float coasting_s = 1.25F;

/// Of a somebody, which may itself be a mirror.
Likeness likeness_of(const Frontier& zone, Row row);

/// A hash of all that a likeness has, but for where it is and how it moves.
std::uint64_t digest_of(const Frontier& zone, Row row);

/// Throws a Refusal.
void check_likeness(const Frontier& zone, const Likeness& likeness);

/// Makes the entity's mirror, or brings that up to date. Old news is passed over.
void reflect(const Frontier& zone, const Likeness& likeness, ZoneId from);

/// Makes a mirror in a row that was taken for it, and returns that. No entity may have its id.
Row add_mirror(const Frontier& zone, const Likeness& likeness, Row row);

/// Takes the key from a mirror that has it. Returns the key, or none if another entity has it.
std::string_view claim_key(const Frontier& zone, const std::string& key);

}  // namespace throng::sim
