/// The positions that NPCs have reserved, and the phase in which their queries are answered, within
/// a budget.
#pragma once

#include <set>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/mention.hpp"
#include "mind/brain.hpp"

namespace throng::mind {

class Frame;
struct Situation;

/// Has the same rows as `Entities`.
struct Stations : Table {
  Stations() : Table("stations") {}
  SparseColumn<Vec3> point{*this, "point", point_of(content::nowhere)};
  /// The action that is looking for one, or walking to it, and how its query stands.
  SparseColumn<TaskIndex> seeker{*this, "seeker", no_task};
  SparseColumn<Status> query{*this, "query"};
  SparseColumn<std::uint8_t> is_queued{*this, "is_queued"};
};

/// Oldest first.
struct StationQueue : Table {
  StationQueue() : Table("station_queue") {}
  Mentions<DenseColumn> asker{*this, "id", "row"};
};

/// One row.
struct StationBudget : Table {
  StationBudget() : Table("station_budget") { resize(1); }
  /// A query is never cut short. What it overspends, later ticks repay.
  Column<std::uint64_t> debt{*this, "debt"};
};

/// The arguments of `take_position`, by their places.
enum class Ask : std::uint8_t { from, tag, around, radius, spacing, where, score, speed };
enum class Candidates : std::uint8_t { points, ground, ring };

/// All that it holds is cache.
class Quartermaster {
 public:
  /// After the state was restored.
  void index(const Stations& stations);
  /// For a row whose point has been set.
  void note(Row row, Vec3 point);
  void serve(const Situation& world, StationQueue& queue, StationBudget& budget);

 private:
  using Entry = std::tuple<int, int, Row>;

  /// Each of these returns the work that it did.
  std::uint64_t answer(const Frame& frame);
  std::uint64_t list_candidates(const Frame& frame, Vec3 centre, float radius_m, float spacing_m);
  std::uint64_t find_rivals(const Stations& stations, Vec3 point, float spacing_m);

  /// By cell. An entry counts only while the row's point is still in that cell.
  std::set<Entry> by_cell_;
  /// Only ever looked up.
  std::unordered_map<Row, Entry> by_row_;
  std::vector<Vec3> candidates_;
  std::vector<std::pair<float, std::size_t>> ranking_;
  std::vector<Row> rivals_;
};

}  // namespace throng::mind
