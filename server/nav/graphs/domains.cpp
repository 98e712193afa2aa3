#include "nav/graphs/domains.hpp"

#include <array>
#include <tuple>

namespace throng::nav {

/// Finds the few sites whose cones are lowest over a point.
class Domains::Contest {
 public:
  struct Entry {
    float score = HUGE_VALF;
    const Site* site = nullptr;
  };

  /// Sites count if they are less than `rise_m` above or below, and score at most `worst`.
  Contest(Vec3 point, float rise_m, float worst, std::size_t places)
      : point_(point), rise_m_(rise_m), worst_(worst), places_(places) {}

  /// The best first.
  std::span<const Entry> winners() const { return {winners_.data(), count_}; }
  std::uint32_t visits() const { return visits_; }

  /// `range` is one or more whole islands.
  void run(std::span<const Branch> range) {
    while (!range.empty()) {
      const auto end = std::partition_point(range.begin(), range.end(), [&](const Branch& branch) {
        return branch.island == range.front().island;
      });
      search({range.begin(), end});
      range = {end, range.end()};
    }
  }

 private:
  /// No site of the range scores less.
  float least_score(std::span<const Branch> range) const {
    if (range.empty()) {
      return HUGE_VALF;
    }
    const Branch& middle = range[range.size() / 2];
    const Vec3 nearest{std::clamp(point_.x, middle.bounds.low.x, middle.bounds.high.x),
                       std::clamp(point_.y, middle.bounds.low.y, middle.bounds.high.y),
                       std::clamp(point_.z, middle.bounds.low.z, middle.bounds.high.z)};
    return score(nearest, middle.most_weight);
  }

  float score(Vec3 point, float weight) const {
    return std::abs(point.y - point_.y) < rise_m_ ? distance(flat(point), flat(point_)) / weight
                                                  : HUGE_VALF;
  }

  bool could_place(float score) const { return score < HUGE_VALF && score <= worst_; }

  void search(std::span<const Branch> range) {
    ++visits_;
    enter(range[range.size() / 2].site);
    std::array halves{range.first(range.size() / 2), range.subspan(range.size() / 2 + 1)};
    const std::array scores{least_score(halves[0]), least_score(halves[1])};
    const std::size_t better = scores[1] < scores[0] ? 1 : 0;
    for (const std::size_t half : {better, 1 - better}) {
      if (could_place(scores[half])) {
        search(halves[half]);
      }
    }
  }

  void enter(const Site& site) {
    const Entry entry{score(site.place.point, site.weight), &site};
    if (!could_place(entry.score)) {
      return;
    }
    std::size_t rank = count_;
    for (; rank > 0 && std::tie(entry.score, site.number) <
                           std::tie(winners_[rank - 1].score, winners_[rank - 1].site->number);
         --rank) {
      winners_[rank] = winners_[rank - 1];
    }
    winners_[rank] = entry;
    count_ = std::min(count_ + 1, places_);
    worst_ = count_ == places_ ? winners_[count_ - 1].score : worst_;
  }

  Vec3 point_;
  float rise_m_;
  float worst_;
  std::size_t places_;
  /// With room for one that drops out.
  std::array<Entry, slope_tries + 1> winners_;
  std::size_t count_ = 0;
  std::uint32_t visits_ = 0;
};

Domains::Domains(const Mesh& mesh, std::span<const Site> sites) {
  for (const Site& site : sites) {
    branches_.push_back({site, mesh.island(site.place.polygon)});
  }
  std::stable_sort(branches_.begin(), branches_.end(), [](const Branch& one, const Branch& other) {
    return one.island < other.island;
  });
  for (auto first = branches_.begin(); first != branches_.end();) {
    const auto end = std::find_if(first, branches_.end(), [&](const Branch& branch) {
      return branch.island != first->island;
    });
    build({first, end});
    first = end;
  }
}

void Domains::build(std::span<Branch> range) {
  if (range.empty()) {
    return;
  }
  Bounds bounds;
  float most_weight = 0;
  for (const Branch& branch : range) {
    bounds.include(branch.site.place.point);
    most_weight = std::max(most_weight, branch.site.weight);
  }
  const float Vec3::*axis = bounds.size().x >= bounds.size().z ? &Vec3::x : &Vec3::z;
  const std::size_t middle = range.size() / 2;
  // The order is total, so which sites fall on each side does not depend on the library.
  std::nth_element(range.begin(), range.begin() + static_cast<std::ptrdiff_t>(middle), range.end(),
                   [&](const Branch& one, const Branch& other) {
                     return std::tie(one.site.place.point.*axis, one.site.number) <
                            std::tie(other.site.place.point.*axis, other.site.number);
                   });
  range[middle].bounds = bounds;
  range[middle].most_weight = most_weight;
  build(range.first(middle));
  build(range.subspan(middle + 1));
}

std::optional<std::uint32_t> Domains::owner(const Mesh& mesh, const Place& place,
                                            StraightWalk& walk, std::uint32_t& work) const {
  const Island island = mesh.island(place.polygon);
  const auto first = std::partition_point(branches_.begin(), branches_.end(),
                                          [&](const Branch& each) { return each.island < island; });
  const auto end = std::partition_point(first, branches_.end(),
                                        [&](const Branch& each) { return each.island == island; });
  const std::span<const Branch> rivals = first != end ? std::span(first, end) : branches_;

  Contest level(place.point, mesh.headroom_m(), HUGE_VALF, 1);
  level.run(rivals);
  const Contest::Entry best_level = level.winners().empty() ? Contest::Entry{} : level.winners()[0];
  Contest any(place.point, HUGE_VALF, best_level.score, slope_tries);
  any.run(rivals);
  work += level.visits() + any.visits();
  for (const Contest::Entry& entry : any.winners()) {
    if (entry.site == best_level.site) {
      break;
    }
    const bool is_open = walk.cost(mesh, place, entry.site->place).has_value();
    work += walk.work();
    if (is_open) {
      return entry.site->number;
    }
  }
  if (best_level.site != nullptr) {
    return best_level.site->number;
  }
  return any.winners().empty() ? std::nullopt : std::optional(any.winners()[0].site->number);
}

}  // namespace throng::nav
