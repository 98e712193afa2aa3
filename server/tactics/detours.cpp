#include "tactics/detours.hpp"

#include "nav/mesh/query.hpp"

namespace throng::tactics {
namespace {

/// In cells.
constexpr float horizon = 100;
/// For a way of that many cells. A search that needs more keeps to the shortest way. Where the goal
/// itself is costly, it would otherwise flood the map for a step or two.
std::uint32_t most_visits(float cells) {
  return static_cast<std::uint32_t>(std::min(100 + 12 * square(cells), 40000.0F));
}

/// The toll of a metre of plain ground.
constexpr float plain_toll = 16;
/// A visit is about this many steps of a search of the mesh.
constexpr std::uint32_t work_per_visit = 8;

class Bender {
 public:
  Bender(const Influence& influence, const Wayfarer& wayfarer)
      : influence_(influence), wayfarer_(wayfarer), plots_(influence.plots(wayfarer.chart)) {}

  std::uint32_t work() const { return work_; }

  void bend(std::vector<nav::Turn>& turns) {
    // The way is replaced as far as `end`, which lies just before the turn `next`, or is it.
    std::size_t next = 1;
    Vec3 end = turns[0].point;
    bool is_threatened = false;
    float left_m = horizon * plots_.cell_m();
    for (; next < turns.size() && turns[next - 1].passage == nav::Passage::none && left_m > 0;
         ++next) {
      const Vec3 from = end;
      const float leg_m = distance(from, turns[next].point);
      end = leg_m <= left_m ? turns[next].point
                            : from + (turns[next].point - from) * (left_m / leg_m);
      left_m -= leg_m;
      for_plots_along(from, end, [&](nav::PlotId plot, float) {
        is_threatened = is_threatened || surcharge(plot) > 0;
      });
    }
    const auto start = plots_.find(turns[0].point);
    const auto goal = plots_.find(end);
    if (!is_threatened || !start || !goal ||
        !search(*start, *goal, most_visits(horizon - left_m / plots_.cell_m()))) {
      return;
    }
    std::vector<nav::Turn> bent{turns[0]};
    pull_taut(bent);
    if (end != turns[next - 1].point) {
      bent.push_back({.point = way_.back().place.point, .is_border = true});
    }
    bent.insert(bent.end(), turns.begin() + static_cast<std::ptrdiff_t>(next - 1), turns.end());
    turns = std::move(bent);
  }

 private:
  struct Stage {
    nav::Place place;
    /// From the start, in metres times tolls.
    float cost;
  };

  float surcharge(nav::PlotId plot) {
    ++work_;
    const bool is_own = wayfarer_.chart == influence_.playbook().chart;
    const auto there = is_own ? plot : influence_.plots().find(plots_[plot].place.point);
    float sum = 0;
    for (const Aversion& aversion : wayfarer_.aversions) {
      sum += there ? aversion.weight * std::max(influence_.at(aversion.layer, *there), 0.0F) : 0;
    }
    return sum;
  }

  float toll_of(nav::PlotId plot) {
    return std::clamp(
        plain_toll * (plots_.mesh().cost(plots_[plot].place.polygon) + surcharge(plot)), 1.0F,
        1e7F);
  }

  /// Calls `visit(plot, metres)` for each short stretch of the line.
  template <typename Visit>
  void for_plots_along(Vec3 from, Vec3 to, const Visit& visit) {
    const float length_m = distance(flat(from), flat(to));
    const int count = static_cast<int>(2 * length_m / plots_.cell_m()) + 1;
    for (int step = 0; step < count; ++step) {
      if (const auto plot = plots_.find(from + (to - from) * ((static_cast<float>(step) + 0.5F) /
                                                              static_cast<float>(count)))) {
        visit(*plot, length_m / static_cast<float>(count));
      }
    }
  }

  bool search(nav::PlotId start, nav::PlotId goal, std::uint32_t limit) {
    // Scratch space, which keeps its capacity.
    thread_local nav::PlotSearch search;
    const Vec2 aim = flat(plots_[goal].place.point);
    const float metres_per_step = plots_.cell_m() / nav::straight_step;
    const float least_toll = std::floor(plain_toll * plots_.mesh().least_cost());
    const bool is_tethered = wayfarer_.tether.holds(flat(plots_[start].place.point));
    std::uint32_t visits = 0;
    search.run(
        plots_, start,
        {[&](nav::PlotId id, const nav::Plot& plot) {
           return is_tethered && id != goal && !wayfarer_.tether.holds(flat(plot.place.point))
                      ? 0
                      : static_cast<std::uint32_t>(toll_of(id));
         },
         [&](const nav::Plot& plot) {
           return static_cast<std::uint64_t>(
               0.98F * least_toll * distance(flat(plot.place.point), aim) / metres_per_step);
         },
         [&](const nav::PlotSearch::Node& node) {
           for (const auto* at = &node; node.id == goal; at = &search.parent_of(*at)) {
             way_.push_back({at->plot->place, static_cast<float>(at->cost) * metres_per_step});
             if (at->id == start) {
               return false;
             }
           }
           return ++visits < limit;
         }});
    work_ += work_per_visit * visits;
    std::reverse(way_.begin(), way_.end());
    return !way_.empty();
  }

  bool can_cut(const Stage& from, const Stage& to) {
    nav::PolyRef last = from.place.polygon;
    const float share = nav::Query(plots_.mesh())
                            .walk(from.place, flat(to.place.point), [&](const nav::Portal& portal) {
                              last = portal.to;
                              return true;
                            });
    if (share < 1 ||
        std::abs(plots_.mesh().height(last, flat(to.place.point)) - to.place.point.y) > 1) {
      return false;
    }
    float cost = 0;
    for_plots_along(from.place.point, to.place.point,
                    [&](nav::PlotId plot, float metres) { cost += metres * toll_of(plot); });
    return cost <= to.cost - from.cost + plain_toll * plots_.cell_m() / 2;
  }

  /// Keeps only the stages that no straight line, at no greater cost, passes over.
  void pull_taut(std::vector<nav::Turn>& turns) {
    for (std::size_t from = 0; from + 1 < way_.size();) {
      std::size_t to = from + 1;
      for (std::size_t stride = 16; stride > 0; stride /= 2) {
        while (to + stride < way_.size() && can_cut(way_[from], way_[to + stride])) {
          to += stride;
        }
      }
      from = to;
      if (to + 1 < way_.size()) {
        turns.push_back({.point = way_[to].place.point, .is_border = true});
      }
    }
  }

  const Influence& influence_;
  const Wayfarer& wayfarer_;
  const nav::Plots& plots_;
  std::vector<Stage> way_;
  std::uint32_t work_ = 0;
};

}  // namespace

void renew_detours(const Playbook& playbook, const motion::Arena& arena) {
  const Rota rota(arena.now, 4);
  motion::Walkers& walkers = arena.walkers;
  for (const Row row : playbook.has_aversions ? arena.awake.rows() : std::span<const Row>()) {
    if (rota.is_due(row) && walkers.has_route(row) && arena.entities.link[row] == LinkKind::none &&
        !playbook.aversions[raw(arena.entities.archetype[row])].empty()) {
      motion::request_route(walkers, row);
    }
  }
}

std::uint32_t bend_way(const Influence& influence, const Wayfarer& wayfarer,
                       std::vector<nav::Turn>& turns) {
  if (wayfarer.aversions.empty() || turns.size() < 2) {
    return 0;
  }
  Bender bender(influence, wayfarer);
  bender.bend(turns);
  return bender.work();
}

}  // namespace throng::tactics
