/// One world at one tick, prepared for all the clients that look at it. Each part is worked out
/// when the first of them needs it.
#pragma once

#include <functional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/strip_index.hpp"
#include "wire/entity_state.hpp"
#include "wire/interest.hpp"
#include "wire/packed_format.hpp"

namespace throng::wire {

class Stage {
 public:
  /// Where a moving entity is going in a straight line.
  using Destination = std::function<Vec3(Row)>;

  /// What every client compares of an entity, in one cache line.
  struct alignas(64) Figure {
    /// None if the row shows no entity.
    EntityId id = EntityId::none;
    std::uint64_t traits_hash = 0;
    Vec2 place;
    /// At the precision that they were last asked for in, which is 0 before that.
    Steps steps;
    float precision_m = 0;
    /// The `set` that it is of.
    std::uint64_t version = 0;
  };

  /// The rest of it.
  struct Detail {
    Pose pose;
    Traits traits;
  };

  /// The tables must stay as they are until the next call.
  void set(const Entities& entities, const Keys& keys, Destination destination);

  const Entities& entities() const { return *entities_; }
  std::string_view key(Row row) const { return key_of(*entities_, *keys_, row); }
  Vec3 destination(Row row) const { return destination_(row); }

  /// The row may be past the end of the table.
  Figure& figure(Row row) {
    Figure& found = figures_[std::min(row, entities_->rows())];
    if (found.version != version_) {
      refresh(found, row);
    }
    return found;
  }

  void prefetch(Row row) const { __builtin_prefetch(&figures_[std::min(row, entities_->rows())]); }

  /// These two are for a row whose `figure` shows an entity.
  const Detail& detail(Row row) const { return details_[row]; }
  const Steps& steps(Row row, float precision_m) {
    Figure& found = figures_[row];
    if (found.precision_m != precision_m) {
      quantise(found, details_[row].pose, precision_m);
    }
    return found.steps;
  }

  /// For a caller, to tell the rows that it has met: a number for each row, and one that none has.
  std::span<std::uint32_t> marks() { return marks_; }
  std::uint32_t new_mark();

  /// By its slots, the places of the index's rows.
  std::span<const Vec2> indexed_places() const { return places_; }
  const StripIndex& index();

  /// Replaces `circles` by the interest's areas, and those round the entities that it names.
  void find_circles(const Interest& interest, std::vector<Area>& circles);

 private:
  void refresh(Figure& figure, Row row);
  static void quantise(Figure& figure, const Pose& pose, float precision_m);
  Row find(const Escorted& wanted);

  const Entities* entities_ = nullptr;
  const Keys* keys_ = nullptr;
  Destination destination_;
  std::uint64_t version_ = 0;

  /// By row, and one more for all rows past the end.
  std::vector<Figure> figures_;
  std::vector<Detail> details_;
  std::vector<std::uint32_t> marks_;
  std::uint32_t last_mark_ = 0;

  bool has_index_ = false;
  std::vector<Row> shown_;
  StripIndex index_;
  std::vector<Vec2> places_;

  /// Each is empty until it is needed.
  std::unordered_map<std::string_view, Row> by_key_;
  std::vector<std::pair<EntityId, Row>> by_id_;
};

}  // namespace throng::wire
