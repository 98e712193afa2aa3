// The peer is DetourCrowd at the best settings found for this walk. Its own queue answers 8
// requests a tick, which would leave most agents waiting, so paths are planned outside it.

#include <DetourCrowd.h>

#include <array>
#include <stdexcept>

#include "bench/detour_polygon.hpp"
#include "bench/walk.hpp"
#include "core/ids.hpp"
#include "nav/mesh/detour_mesh.hpp"

namespace throng::bench {
namespace {

class Peer final : public Side {
 public:
  Peer(const Town& town, const Walk& walk) : mesh_(nav::make_detour_mesh(town.map)) {
    if (!crowd_.init(static_cast<int>(walk.starts.size()), 1, mesh_.get()) ||
        dtStatusFailed(query_.init(mesh_.get(), 2048))) {
      throw std::bad_alloc();
    }
    dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 1;
    crowd_.setObstacleAvoidanceParams(0, &avoidance);

    dtCrowdAgentParams params{};
    params.radius = agent_radius_m;
    params.height = nav::BakeSettings().height_m;
    params.maxAcceleration = agent_acceleration_mps2;
    params.maxSpeed = agent_speed_mps;
    params.collisionQueryRange = 2.4F;
    params.pathOptimizationRange = 12;
    params.separationWeight = 2;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                         DT_CROWD_SEPARATION | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    for (const nav::Place& start : walk.starts) {
      const dtCrowdAgent* agent = crowd_.getEditableAgent(crowd_.addAgent(&start.point.x, &params));
      if (agent == nullptr || agent->state != DT_CROWDAGENT_STATE_WALKING) {
        throw std::logic_error("the peer could not place an agent");
      }
      agents_.push_back(agent);
    }
  }

  void assign(std::span<const Assignment> assignments) override {
    assignments_.assign(assignments.begin(), assignments.end());
    // The peer is given its goals' polygons free of charge.
    for (Assignment& assignment : assignments_) {
      assignment.goal.polygon = nav::PolyRef{detour_polygon_at(query_, assignment.goal.point)};
    }
  }

  void tick() override {
    for (const Assignment& assignment : assignments_) {
      plan(*crowd_.getEditableAgent(static_cast<int>(assignment.agent)), assignment.goal);
    }
    crowd_.update(1.0F / ticks_per_s, nullptr);
  }

  Vec3 position(std::size_t agent) const override {
    return {agents_[agent]->npos[0], agents_[agent]->npos[1], agents_[agent]->npos[2]};
  }

  std::vector<std::size_t> stopped() const override {
    std::vector<std::size_t> failed;
    for (std::size_t agent = 0; agent < agents_.size(); ++agent) {
      if (agents_[agent]->targetState == DT_CROWDAGENT_TARGET_FAILED ||
          agents_[agent]->targetState == DT_CROWDAGENT_TARGET_NONE) {
        failed.push_back(agent);
      }
    }
    return failed;
  }

 private:
  void plan(dtCrowdAgent& agent, const nav::Place& goal) {
    std::array<dtPolyRef, 255> path{};
    int count = 0;
    query_.findPath(agent.corridor.getFirstPoly(), raw(goal.polygon), agent.npos, &goal.point.x,
                    crowd_.getFilter(0), path.data(), &count, static_cast<int>(path.size()));
    if (count == 0 || path.at(count - 1) != raw(goal.polygon)) {
      throw std::logic_error("the peer found no whole path");
    }
    agent.corridor.setCorridor(&goal.point.x, path.data(), count);
    agent.boundary.reset();
    agent.partial = false;
    agent.targetRef = raw(goal.polygon);
    std::copy_n(agent.corridor.getTarget(), 3, agent.targetPos);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    agent.targetReplanTime = 0;
  }

  nav::DetourMesh mesh_;
  dtCrowd crowd_;
  dtNavMeshQuery query_;
  std::vector<const dtCrowdAgent*> agents_;
  std::vector<Assignment> assignments_;
};

}  // namespace

std::unique_ptr<Side> make_peer(const Town& town, const Walk& walk) {
  return std::make_unique<Peer>(town, walk);
}

}  // namespace throng::bench
