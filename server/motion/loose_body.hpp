/// One tick of one body that physics moves. It is swept through the level and the other bodies,
/// from one contact to the next, so that nothing tunnels.
#pragma once

#include <optional>

#include "motion/contacts.hpp"
#include "motion/forces.hpp"
#include "motion/physics.hpp"

namespace throng::motion {

class LooseBody {
 public:
  /// No other body is further than `margin_m` from where it was sorted.
  LooseBody(const PhysicsJob& job, Row row, float margin_m);

  void move();

 private:
  struct Meeting {
    nav::Hit hit;
    Row other;
  };

  // These are in loose_walker.cpp.
  void slide_on_mesh();
  /// False if there is no ground for it near.
  bool land(nav::Reach reach);
  void leave_ledge_or_rebound(Vec2 normal, float left_s);
  /// For a way that runs so close along the mesh's edge that a straight walk finds it shut.
  void scrape_along_wall(const Slip& step);
  Vec3 slope_under_feet() const;
  void recover();
  bool is_overdue() const;

  void fly_free(float left_s);
  /// What the body rests on, if it is not leaving that.
  std::optional<Vec3> support() const;
  std::optional<nav::Hit> first_wall(Vec3 way) const;
  void meet_level(Vec3 normal);
  /// The first body that it meets as it goes `way` in the tick's last `left_s`.
  std::optional<Meeting> first_body(Vec3 way, float left_s) const;
  bool is_rebounding() const;
  bool can_meet(Row other) const;
  void meet_body(const Meeting& meeting);
  void report(Row other, float damage) const;
  void spend();

  Vec3 position() const { return entities_.position[row_]; }

  const PhysicsJob& job_;
  const Arena& arena_;
  Entities& entities_;
  Row row_;
  const BodySpec& body_;
  float margin_m_;
  /// The sphere that meets the level, from the body's position.
  float sphere_m_;
  Vec3 to_sphere_;
  Vec3 acceleration_;
  Vec3 velocity_;
  /// It has landed, or a projectile has ended.
  bool is_done_ = false;
};

}  // namespace throng::motion
