// The peer is Detour's findPath and findStraightPath, with the most nodes that it allows, so that
// its paths are complete too. Both sides are given their ends' polygons, and give every corner.

#include <DetourNavMeshQuery.h>

#include <array>
#include <stdexcept>

#include "bench/detour_polygon.hpp"
#include "bench/figure.hpp"
#include "nav/baking/bake_cache.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/levels/generate.hpp"
#include "nav/mesh/detour_mesh.hpp"
#include "nav/mesh/query.hpp"
#include "nav/paths/mesh_search.hpp"
#include "sim/load.hpp"

namespace throng::bench {
namespace {

constexpr int trip_rounds = 25;
/// Each round has trips of its own, so that no path is in a cache from the round before.
constexpr int trips_per_round = 200;

struct Trip {
  nav::Place from;
  nav::Place to;
  dtPolyRef detour_from = 0;
  dtPolyRef detour_to = 0;
};

class DetourPaths {
 public:
  explicit DetourPaths(const nav::Map& map) : mesh_(nav::make_detour_mesh(map)) {
    query_.init(mesh_.get(), 65535);
  }

  dtPolyRef polygon_at(Vec3 point) const { return detour_polygon_at(query_, point); }

  double length_m(const Trip& trip) {
    int count = 0;
    const dtStatus status =
        query_.findPath(trip.detour_from, trip.detour_to, &trip.from.point.x, &trip.to.point.x,
                        &filter_, refs_.data(), &count, static_cast<int>(refs_.size()));
    if (status != DT_SUCCESS) {
      throw std::logic_error("Detour's path is not complete");
    }
    int corners = 0;
    query_.findStraightPath(&trip.from.point.x, &trip.to.point.x, refs_.data(), count,
                            &points_[0].x, nullptr, nullptr, &corners,
                            static_cast<int>(points_.size()));
    double sum = 0;
    for (int index = 1; index < corners; ++index) {
      sum += distance(points_[index - 1], points_[index]);
    }
    return sum;
  }

 private:
  nav::DetourMesh mesh_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> refs_ = std::vector<dtPolyRef>(4096);
  std::vector<Vec3> points_ = std::vector<Vec3>(1024);
};

std::vector<Trip> draw_trips(const nav::Mesh& mesh, const DetourPaths& detour, int round) {
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test, round);
  const auto draw = [&] {
    return nav::Query(mesh).random_place({}, 1e4F, mesh.largest_island(), 999, random).value();
  };
  std::vector<Trip> trips;
  while (trips.size() < trips_per_round) {
    const nav::Place from = draw();
    const nav::Place to = draw();
    if (const float apart_m = distance(from.point, to.point); apart_m >= 500 && apart_m <= 1000) {
      trips.push_back({from, to, detour.polygon_at(from.point), detour.polygon_at(to.point)});
    }
  }
  return trips;
}

}  // namespace

void run_paths(const Report& report) {
  const nav::Map map =
      nav::decode_map("the town", nav::bake_cached("the town", nav::generate_level("town", 1, 1280),
                                                   {}, {}, sim::default_cache_folder()));
  const nav::Hierarchy hierarchy(std::make_shared<const nav::Mesh>(map));
  DetourPaths detour(map);
  nav::MeshSearch search;
  nav::Path path;
  std::array<std::vector<double>, 2> costs_us;
  std::array<double, 2> lengths_m{};
  for (int round = 0; round < trip_rounds; ++round) {
    const std::vector<Trip> trips = draw_trips(hierarchy.mesh(), detour, round);
    const auto time = [&](std::size_t side, const auto& length_m) {
      const double before_us = thread_time_us();
      for (const Trip& trip : trips) {
        lengths_m[side] += length_m(trip) / (trip_rounds * trips_per_round);
      }
      costs_us[side].push_back((thread_time_us() - before_us) / trips_per_round);
    };
    time(0, [&](const Trip& trip) {
      if (!search.find(hierarchy, trip.from, trip.to, path)) {
        throw std::logic_error("our path is not complete");
      }
      return path.length_m;
    });
    time(1, [&](const Trip& trip) { return detour.length_m(trip); });
  }
  const double ours_us = median(costs_us[0]);
  const double peer_us = median(costs_us[1]);
  report({"paths.long.cost", ours_us, peer_us, "us per path", peer_us / ours_us});
  report({"paths.long.length", lengths_m[0], lengths_m[1],
          "m on average; the ratio is ours to the peer's", lengths_m[0] / lengths_m[1]});
}

}  // namespace throng::bench
