#include "mind/stations.hpp"

#include "mind/frame.hpp"
#include "motion/goals.hpp"
#include "tactics/candidates.hpp"

namespace throng::mind {
namespace {

/// One who has arrived holds its station while it stays this near.
constexpr float keeping_m = 3;
constexpr float index_cell_m = 8;
constexpr std::uint64_t work_per_goal = 8;

int index_cell(float metres) {
  return static_cast<int>(std::floor(metres / index_cell_m));
}

bool can_get_to(const Agent& agent, Vec3 point) {
  const auto goal = agent.is_free() ? motion::Goal{}
                                    : motion::find_goal(agent.mesh(), agent.world.atlas->sight(),
                                                        agent.place().polygon, point);
  return goal && !goal->falls_short;
}

}  // namespace

void Quartermaster::index(const Stations& stations) {
  for (Row row = 0; row < stations.rows(); ++row) {
    if (is_valid_point(stations.point[row])) {
      note(row, stations.point[row]);
    }
  }
}

void Quartermaster::note(Row row, Vec3 point) {
  const Entry entry{index_cell(point.x), index_cell(point.z), row};
  by_cell_.erase(std::exchange(by_row_.try_emplace(row, entry).first->second, entry));
  by_cell_.insert(entry);
}

std::uint64_t Quartermaster::find_rivals(const Stations& stations, Vec3 point, float spacing_m) {
  rivals_.clear();
  for (int x = index_cell(point.x - spacing_m); x <= index_cell(point.x + spacing_m); ++x) {
    const auto end = by_cell_.upper_bound({x, index_cell(point.z + spacing_m), no_row});
    for (auto entry = by_cell_.lower_bound({x, index_cell(point.z - spacing_m), 0}); entry != end;
         ++entry) {
      if (const Row row = std::get<Row>(*entry); distance(stations.point[row], point) < spacing_m) {
        rivals_.push_back(row);
      }
    }
  }
  return 1 + rivals_.size();
}

std::uint64_t Quartermaster::list_candidates(const Frame& frame, Vec3 centre, float radius_m,
                                             float spacing_m) {
  const tactics::Influence& influence = frame.world().influence;
  const std::uint64_t tags = frame.has(raw(Ask::tag))
                                 ? std::uint64_t{1} << frame.symbol(raw(Ask::tag))
                                 : ~std::uint64_t{0};
  const auto from = static_cast<Candidates>(frame.symbol(raw(Ask::from)));
  candidates_.clear();
  if (from == Candidates::points) {
    return tactics::list_points(influence, {centre, radius_m, spacing_m}, tags, candidates_);
  }
  return (from == Candidates::ground ? tactics::list_ground : tactics::list_ring)(
      influence, {centre, radius_m, spacing_m}, candidates_);
}

std::uint64_t Quartermaster::answer(const Frame& frame) {
  Agent& agent = frame.agent;
  const Situation& world = agent.world;
  Stations& stations = world.stations;
  stations.query.set(agent.row, Status::failed);
  const std::optional<Vec3> centre = frame.point(raw(Ask::around));
  if (!centre) {
    return 1;
  }
  const float spacing_m = frame.number(raw(Ask::spacing));
  std::uint64_t work = list_candidates(frame, *centre, frame.number(raw(Ask::radius)), spacing_m);
  ranking_.clear();
  for (std::size_t place = 0; place < candidates_.size(); ++place) {
    agent.spot = candidates_[place];
    work += frame.argument(raw(Ask::where)).expression.code.size();
    if (frame.holds(raw(Ask::where))) {
      work += frame.argument(raw(Ask::score)).expression.code.size();
      ranking_.emplace_back(-frame.number(raw(Ask::score)), place);
    }
  }
  std::sort(ranking_.begin(), ranking_.end());
  const auto still_holds = [&](Row rival) {
    const bool is_coming =
        stations.seeker[rival] != no_task && stations.query[rival] == Status::done &&
        world.minds.mover[rival] == stations.seeker[rival] && !world.activity.is_asleep(rival);
    return rival != agent.row && (is_coming || distance(world.entities.position[rival],
                                                        stations.point[rival]) < keeping_m);
  };
  for (const auto& [cost, place] : ranking_) {
    const Vec3 point = candidates_[place];
    // Neighbours of one pattern are a spacing apart but for rounding.
    work += find_rivals(stations, point, 0.9F * spacing_m);
    if (std::any_of(rivals_.begin(), rivals_.end(), still_holds)) {
      continue;
    }
    work += work_per_goal;
    if (can_get_to(agent, point)) {
      for (const Row lapsed : rivals_) {
        stations.point.set(lapsed, point_of(content::nowhere));
      }
      stations.point.set(agent.row, point);
      stations.query.set(agent.row, Status::done);
      note(agent.row, point);
      break;
    }
  }
  return work;
}

void Quartermaster::serve(const Situation& world, StationQueue& queue, StationBudget& budget) {
  const std::uint64_t work_per_tick =
      world.influence.playbook().query_work_per_s / world.now.tick_rate;
  std::uint64_t spent = budget.debt[0];
  Row served = 0;
  for (; served < queue.rows() && spent < work_per_tick; ++served) {
    const Row row = queue.asker[served].find(world.entities);
    if (row == no_row) {
      continue;
    }
    world.stations.is_queued.set(row, 0);
    if (world.stations.seeker[row] != no_task && world.stations.query[row] == Status::running) {
      Agent agent(world, row);
      spent += answer(Frame(agent, world.stations.seeker[row]));
      world.activity.nudge_if_awake(row, world.now);
    }
  }
  budget.debt.update(0, spent - std::min(spent, work_per_tick));
  queue.drop_front(served);
}

}  // namespace throng::mind
