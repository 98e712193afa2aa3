#include "motion/body_spec.hpp"

#include <fmt/core.h>

namespace throng::motion {
namespace {

void read_circles(const content::Node* list, BodySpec& body, content::Diagnostics& faults) {
  for (const content::Node& item : content::read_list(list)) {
    if (item.kind != content::Node::Kind::list || item.items.size() != 3 ||
        body.circles.size() == max_circles) {
      faults.error(
          item.at,
          fmt::format("a body has up to {} circles, each as [left, ahead, radius]", max_circles));
      return;
    }
    const auto number = [&](std::size_t place, float least) {
      return content::read_number(item.items[place], place == 2 ? "a radius" : "an offset",
                                  {least, max_radius_m}, faults);
    };
    const Circle circle{{number(0, -max_radius_m), number(1, -max_radius_m)}, number(2, 0.01F)};
    body.circles.push_back(circle);
    body.bound_m = std::max(body.bound_m, length(circle.offset) + circle.radius_m);
  }
}

void read_matter(content::Fields& archetype, BodySpec& body) {
  const bool is_projectile = body.form == Form::projectile;
  content::Fields fields = archetype.section("physics", "an archetype's physics");
  body.mass_kg = fields.number("mass", is_projectile ? 0.1F : body.mass_kg, {1e-4F, 1e9F});
  body.static_friction = fields.number("friction", body.static_friction, {0, 100});
  body.kinetic_friction =
      std::min(fields.number("sliding_friction", 0.75F * body.static_friction, {0, 100}),
               body.static_friction);
  body.restitution = fields.number("restitution", is_projectile ? 1 : 0, {0, 1});
  body.gravity_share = fields.number("gravity", is_projectile ? 0 : 1, {-10, 10});
  body.drag_hz = fields.number("drag", 0, {0, 100});
  read_circles(fields.optional("circles"), body, fields.faults());
}

void read_projectile(content::Fields& archetype, BodySpec& body) {
  const content::Node* written = archetype.optional("projectile");
  if (written != nullptr && body.form != Form::projectile) {
    archetype.faults().error(written->at, "these keys need 'body: projectile' beside them");
  }
  ProjectileSpec& spec = body.projectile;
  content::Fields fields = archetype.section("projectile");
  spec.lifetime_s = fields.number("lifetime", spec.lifetime_s, {0.001F, 1e6F});
  spec.damage = fields.number("damage", spec.damage, {0, 1e12F});
  spec.hits = static_cast<Prey>(fields.choice("hits", prey_names));
  spec.on_hit = static_cast<OnHit>(fields.choice("on_hit", on_hit_names));
  spec.on_wall = static_cast<OnHit>(fields.choice("on_wall", std::span(on_hit_names).first(2)));
  spec.max_hits =
      static_cast<std::uint32_t>(fields.whole_number("max_hits", spec.max_hits, 1, 65535));
  spec.max_bounces =
      static_cast<std::uint32_t>(fields.whole_number("max_bounces", spec.max_bounces, 0, 65535));
  if (const content::Node* most = fields.optional("max_hits");
      most != nullptr && spec.max_hits > 1 && spec.on_hit == OnHit::stop) {
    fields.faults().warning(most->at, "it stops at its first hit; set 'on_hit: pierce'");
  }
}

}  // namespace

BodySpec read_body(content::Fields& archetype) {
  BodySpec body{static_cast<Form>(archetype.choice("body", form_names))};
  const bool is_projectile = body.form == Form::projectile;
  body.radius_m =
      archetype.number("radius", is_projectile ? 0.1F : body.radius_m, {0.01F, max_radius_m});
  body.speed_mps =
      archetype.number("speed", is_projectile ? 20 : body.speed_mps, {0, max_speed_mps});
  body.acceleration_mps2 = archetype.number("acceleration", body.acceleration_mps2, {0.01F, 1e6F});
  body.run_above_mps = archetype.number("run_above", 0.7F * body.speed_mps, {0, max_speed_mps});
  body.height_m = archetype.number("height", body.height_m, {0.01F, 1000});
  body.bound_m = body.radius_m;
  read_matter(archetype, body);
  read_projectile(archetype, body);
  return body;
}

void Physics::add(const BodySpec& body) {
  bodies.push_back(body);
  widest_m = std::max(widest_m, body.circles.empty() ? 0 : body.bound_m);
}

}  // namespace throng::motion
