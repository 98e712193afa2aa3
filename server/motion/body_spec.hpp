/// What an archetype says of its body, and a world of its physics.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "content/fields.hpp"
#include "core/vec.hpp"

namespace throng::motion {

constexpr float max_radius_m = 20;
constexpr float max_speed_mps = 200;
constexpr float usual_height_m = 1.8F;

/// All but a walker are free: spheres off the mesh, whose position is their centre.
enum class Form : std::uint8_t { walker, flyer, projectile, prop };
constexpr std::array<std::string_view, 4> form_names{"walker", "flyer", "projectile", "prop"};

/// A part of a body, `offset` to its left (x) and ahead (z).
struct Circle {
  Vec2 offset;
  float radius_m = 0;

  bool operator==(const Circle&) const = default;
};

constexpr std::size_t max_circles = 16;

enum class Prey : std::uint8_t { others, enemies, all };
constexpr std::array<std::string_view, 3> prey_names{"others", "enemies", "all"};

enum class OnHit : std::uint8_t { stop, bounce, pierce };
constexpr std::array<std::string_view, 3> on_hit_names{"stop", "bounce", "pierce"};

struct ProjectileSpec {
  float lifetime_s = 5;
  float damage = 10;
  Prey hits = Prey::others;
  OnHit on_hit = OnHit::stop;
  OnHit on_wall = OnHit::stop;
  /// It ends at its last hit, and at the wall after its last bounce.
  std::uint32_t max_hits = 100;
  std::uint32_t max_bounces = 100;

  bool operator==(const ProjectileSpec&) const = default;
};

struct BodySpec {
  Form form = Form::walker;
  float radius_m = 0.4F;
  /// A walker or a flyer of speed 0 never moves, not even when pushed.
  float speed_mps = 3.5F;
  float acceleration_mps2 = 8;
  float run_above_mps = 2.5F;
  float height_m = usual_height_m;

  float mass_kg = 70;
  float static_friction = 0.8F;
  float kinetic_friction = 0.6F;
  float restitution = 0;
  /// Of the world's gravity.
  float gravity_share = 1;
  /// The share of its speed that the air takes, as a rate.
  float drag_hz = 0;
  /// What collides. Empty for one circle of `radius_m`.
  std::vector<Circle> circles;
  /// No part reaches further from its position.
  float bound_m = 0.4F;

  ProjectileSpec projectile;

  bool operator==(const BodySpec&) const = default;
};

BodySpec read_body(content::Fields& archetype);

struct Physics {
  float gravity_mps2 = 9.81F;
  /// By ArchetypeId.
  std::vector<BodySpec> bodies;
  /// The greatest `bound_m` of those with circles.
  float widest_m = 0;

  void add(const BodySpec& body);

  bool operator==(const Physics&) const = default;
};

}  // namespace throng::motion
