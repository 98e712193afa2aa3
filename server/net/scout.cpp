#include "net/scout.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "debug/scenery.hpp"
#include "nav/mesh/query.hpp"
#include "sim/content.hpp"
#include "sim/path_answer.hpp"
#include "sim/refusal.hpp"
#include "wire/geometry.hpp"

namespace throng::net {
namespace {

constexpr float max_nearest_radius_m = 250;

// Each of these throws a sim::Refusal.

Vec3 read_place(bool is_present, const v1::Vec3& message, std::string_view name) {
  if (!is_present) {
    throw sim::Refusal{fmt::format("the query needs '{}'", name)};
  }
  sim::check_point(wire::decode(message), name);
  return wire::decode(message);
}

void choose_body(const std::string& archetype, const sim::Content& content, sim::Probe& probe) {
  probe.chart = content.playbook.chart;
  if (!archetype.empty()) {
    const sim::Archetype& body =
        content.archetypes[sim::find_name("archetype", archetype, content.names->archetypes)];
    probe.chart = body.chart;
    probe.on = body.representation;
  }
}

void find_path(const v1::PathQuery& query, const sim::Probe& probe, nav::PathFinder& finder,
               v1::Path& out) {
  const Vec3 from = read_place(query.has_from(), query.from(), "from");
  const Vec3 to = read_place(query.has_to(), query.to(), "to");
  const sim::PathAnswer answer = sim::PathAnswerer(probe, query.partial(), finder).answer(from, to);
  out.set_status(answer.status == "complete"   ? v1::PATH_STATUS_COMPLETE
                 : answer.status == "partial"  ? v1::PATH_STATUS_PARTIAL
                 : answer.status == "off_mesh" ? v1::PATH_STATUS_OFF_MESH
                                               : v1::PATH_STATUS_UNREACHABLE);
  out.set_length(static_cast<float>(answer.path.length_m));
  for (const nav::Turn& turn : answer.path.turns) {
    wire::encode(turn.point, *out.add_points());
  }
}

void find_nearest(const v1::NearestQuery& query, const sim::Probe& probe, v1::Nearest& out) {
  nav::Reach reach = nav::placement_reach;
  reach.across_m = query.has_radius() ? query.radius() : reach.across_m;
  sim::check_number(reach.across_m, "radius", {0, max_nearest_radius_m});
  const Vec3 point = read_place(query.has_point(), query.point(), "point");
  if (const auto place = nav::Query(probe.atlas->mesh(probe.chart)).nearest(point, reach)) {
    wire::encode(place->point, *out.mutable_point());
  }
}

}  // namespace

struct Scout::Tools {
  nav::PathFinder finder;
  debug::LevelPager levels;
};

bool is_query(const v1::Request& request) {
  return request.has_path() || request.has_nearest() || request.has_sight() ||
         request.has_surface() || request.has_landmarks();
}

Scout::Scout() : tools_(std::make_unique<Tools>()) {}

Scout::~Scout() = default;

void Scout::answer(const v1::Request& request, const sim::View& view, const sim::Content& main,
                   v1::Reply& reply) try {
  sim::Probe probe{view.atlas};
  if (request.has_path()) {
    choose_body(request.path().archetype(), *view.content, probe);
    find_path(request.path(), probe, tools_->finder, *reply.mutable_path());
  } else if (request.has_nearest()) {
    choose_body(request.nearest().archetype(), *view.content, probe);
    find_nearest(request.nearest(), probe, *reply.mutable_nearest());
  } else if (request.has_landmarks()) {
    debug::list_landmarks(view, request.landmarks(), *reply.mutable_landmarks());
  } else if (request.surface().surface() == v1::SURFACE_NAVMESH) {
    choose_body(request.surface().archetype(), *view.content, probe);
    debug::write_navmesh_page(view.atlas->mesh(probe.chart), request.surface().first(),
                              *reply.mutable_surface());
  } else if (request.has_surface()) {
    tools_->levels.write_page(main.package, view.made_from, request.surface().first(),
                              *reply.mutable_surface());
  } else {
    const v1::SightQuery& query = request.sight();
    const Vec3 from = read_place(query.has_from(), query.from(), "from");
    reply.mutable_sight()->set_clear(
        view.atlas->sight().is_clear(from, read_place(query.has_to(), query.to(), "to")));
  }
} catch (const sim::Refusal& refusal) {
  throw InputError(refusal.reason);
}

}  // namespace throng::net
