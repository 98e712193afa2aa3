#include "wire/snapshots.hpp"

#include <algorithm>
#include <cmath>

#include "core/flags.hpp"
#include "core/trig.hpp"
#include "throng/v1/snapshots.pb.h"

namespace throng::wire {
namespace {

static_assert(flag::stunned == v1::ENTITY_FLAG_STUNNED && flag::casting == v1::EntityFlag_MAX &&
              v1::EntityFlag_MAX == 1U << (flag_names.size() - 1));

/// This keeps every residual within 31 bits.
constexpr std::uint64_t max_stride = 1U << 16U;

/// How many entities ahead their memory is fetched.
constexpr std::size_t lookahead = 8;

/// Under a budget, an entity this far from the nearest centre waits twice as long as one that is at
/// it; and none waits longer than one that is as far as the second.
constexpr float half_urgency_m = 10;
constexpr float least_urgent_m = 150;

}  // namespace

/// All encoders of a thread share one, so that it stays in the cache.
struct SnapshotEncoder::Scratch {
  std::vector<Area> circles;
  std::vector<Known> entrants;
  std::vector<std::pair<float, Known*>> queue;
  std::vector<std::uint32_t> gaps;
  std::vector<Residuals> residuals;
  std::string columns;
};

void SnapshotEncoder::encode(Stage& stage, Tick tick, const Interest& interest,
                             std::optional<std::size_t> budget_bytes, v1::Snapshot& out) {
  thread_local Scratch scratch;
  const std::uint64_t elapsed = tick - tick_.value_or(tick);
  const auto stride = static_cast<std::uint32_t>(
      std::min((elapsed * velocity_steps << stride_bits) / format_.tick_rate, max_stride));
  out.set_tick(raw(tick));
  out.set_full(!std::exchange(tick_, tick));

  const std::uint32_t mark = stage.new_mark();
  stage.find_circles(interest, scratch.circles);
  review(stage, interest, mark, scratch);
  admit(stage, interest, mark, scratch);
  if (budget_bytes) {
    out.set_deferred(ration(stage, *budget_bytes, scratch));
  }
  write(stage, stride, scratch, out);

  if (format_.encoding == Encoding::packed && out.full()) {
    out.mutable_packed()->set_precision(format_.precision_m);
  }
  if (!scratch.gaps.empty()) {
    v1::Packed& packed = *out.mutable_packed();
    packed.set_stride(stride);
    packed.set_count(static_cast<std::uint32_t>(scratch.gaps.size()));
    CodeWriter codes(scratch.columns, scratch.gaps.size() * (1 + Residuals().size()));
    for (const std::uint32_t gap : scratch.gaps) {
      codes.put(gap);
    }
    for (std::size_t column = 0; column < Residuals().size(); ++column) {
      for (const Residuals& residuals : std::span(scratch.residuals)) {
        codes.put_signed(residuals[column]);
      }
    }
    *packed.mutable_columns() = codes.finish();
  }
}

void SnapshotEncoder::review(Stage& stage, const Interest& interest, std::uint32_t mark,
                             Scratch& scratch) {
  const std::span<const Area> circles = scratch.circles;
  const std::span<std::uint32_t> marks = stage.marks();
  for (std::size_t place = 0; place < known_.size(); ++place) {
    stage.prefetch(known_[std::min(place + lookahead, known_.size() - 1)].row);
    __builtin_prefetch(&known_[std::min(place + 3 * lookahead, known_.size() - 1)]);
    Known& known = known_[place];
    const Stage::Figure& figure = stage.figure(known.row);
    const bool is_sent = known.details != no_row;
    if (figure.id != known.id ||
        !(interest.everything ||
          any_includes(circles, figure.place, is_sent ? interest.hysteresis_m : 0))) {
      known.change = Change::leave;
      known.has_moved = false;
      continue;
    }
    marks[known.row] = mark;
    known.has_moved = !is_sent || has_moved(stage, known);
    known.change = known.has_moved ? Change::pose : Change::none;
    if (!is_sent) {
      known.change = Change::enter;
    } else if (figure.traits_hash != known.traits_hash) {
      known.change = Change::traits;
      __builtin_prefetch(&details_[known.details]);
      __builtin_prefetch(&details_[known.details].traits.flags);
      __builtin_prefetch(&stage.detail(known.row).traits);
    }
  }
}

inline bool SnapshotEncoder::has_moved(Stage& stage, const Known& known) const {
  if (format_.encoding == Encoding::packed) {
    return stage.steps(known.row, format_.precision_m).differs_from(known.prediction.last);
  }
  const Pose& pose = stage.detail(known.row).pose;
  const Details& sent = details_[known.details];
  if (format_.encoding == Encoding::plain) {
    return pose != sent.pose;
  }
  return distance(sent.segment.at(*tick_), pose.position) > format_.precision_m ||
         std::abs(wrap_degrees(pose.yaw - sent.pose.yaw)) > segment_yaw_slack;
}

void SnapshotEncoder::admit(Stage& stage, const Interest& interest, std::uint32_t mark,
                            Scratch& scratch) {
  std::vector<Known>& entrants = scratch.entrants;
  entrants.clear();
  const std::span<std::uint32_t> marks = stage.marks();
  const auto consider = [&](Row row, bool is_inside) {
    // Nearly every row fails one test or the other, so together they are one predictable branch.
    if ((static_cast<int>(is_inside) & static_cast<int>(marks[row] != mark)) != 0 &&
        stage.figure(row).id != EntityId::none) {
      marks[row] = mark;
      entrants.push_back(
          {.id = stage.figure(row).id, .row = row, .change = Change::enter, .has_moved = true});
    }
  };
  for (Row row = 0; interest.everything && row < marks.size(); ++row) {
    consider(row, true);
  }
  for (const Area circle : scratch.circles) {
    const StripIndex& index = stage.index();
    const std::span<const Vec2> places = stage.indexed_places();
    const Vec2 reach{circle.radius, circle.radius};
    index.for_runs(circle.centre - reach, circle.centre + reach, [&](SlotRange run) {
      for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
        consider(index.row_at(slot), circle.includes(places[slot]));
      }
    });
  }
  std::sort(entrants.begin(), entrants.end(),
            [](const Known& one, const Known& other) { return one.id < other.id; });

  // Merging from the back needs no second list.
  std::size_t old = known_.size();
  known_.resize(old + entrants.size());
  for (std::size_t place = known_.size(); !entrants.empty();) {
    if (old > 0 && known_[old - 1].id > entrants.back().id) {
      known_[--place] = known_[--old];
    } else {
      known_[--place] = entrants.back();
      entrants.pop_back();
    }
  }
}

std::uint32_t SnapshotEncoder::ration(Stage& stage, std::size_t budget_bytes, Scratch& scratch) {
  auto& queue = scratch.queue;
  queue.clear();
  for (Known& known : known_) {
    if (known.change == Change::none ||
        (known.change == Change::leave && known.details == no_row)) {
      known.waited = 0;
      continue;
    }
    float nearest_m = scratch.circles.empty() || known.change == Change::leave ? 0 : least_urgent_m;
    for (const Area& circle : scratch.circles) {
      nearest_m = std::min(nearest_m, length(stage.figure(known.row).place - circle.centre));
    }
    const float weight = known.change == Change::pose ? 1 : 4;
    queue.emplace_back(weight * static_cast<float>(known.waited + 1) / (half_urgency_m + nearest_m),
                       &known);
  }
  std::stable_sort(queue.begin(), queue.end(),
                   [](const auto& one, const auto& other) { return one.first > other.first; });
  std::size_t bytes = 0;
  std::uint32_t deferred = 0;
  for (const auto& [urgency, known] : queue) {
    bytes += estimate_bytes(stage, *known);
    if (bytes <= budget_bytes || known == queue.front().second) {
      known->waited = 0;
      continue;
    }
    known->waited = static_cast<std::uint16_t>(std::min(known->waited + 1, UINT16_MAX));
    known->change = Change::none;
    ++deferred;
  }
  return deferred;
}

std::size_t SnapshotEncoder::estimate_bytes(const Stage& stage, const Known& known) const {
  const std::size_t pose = format_.encoding != Encoding::packed ? 52 : known.waited > 0 ? 6 : 2;
  switch (known.change) {
    case Change::enter:
      return pose + 56 + stage.key(known.row).size();
    case Change::traits:
      return (known.has_moved ? pose : 0) + 12;
    case Change::pose:
      return pose;
    default:
      return 4;
  }
}

void SnapshotEncoder::write(Stage& stage, std::uint32_t stride, Scratch& scratch,
                            v1::Snapshot& out) {
  const bool is_packed = format_.encoding == Encoding::packed;
  scratch.gaps.clear();
  scratch.residuals.clear();
  std::uint32_t gap = 0;
  auto kept = known_.begin();
  for (Known& known : known_) {
    if (known.change == Change::leave) {
      if (known.details != no_row) {
        out.add_left(raw(known.id));
        free_details_.push_back(known.details);
      }
      continue;
    }
    if (known.change == Change::enter) {
      write_entity(stage, known, *out.add_entered());
    } else if (known.change == Change::traits || (known.change == Change::pose && !is_packed)) {
      write_entity(stage, known, *out.add_changed());
    }
    if (is_packed && known.has_moved && known.change != Change::none) {
      const Steps& steps = stage.steps(known.row, format_.precision_m);
      scratch.gaps.push_back(std::exchange(gap, 0));
      scratch.residuals.push_back(known.prediction.residuals(steps, stride));
      known.prediction.advance(steps, known.change == Change::enter);
    } else if (known.details != no_row) {
      ++gap;
    }
    if (&*kept != &known) {
      *kept = known;
    }
    ++kept;
  }
  known_.erase(kept, known_.end());
}

void SnapshotEncoder::write_entity(Stage& stage, Known& known, v1::Entity& out) {
  const bool is_new = known.change == Change::enter;
  const bool is_whole = is_new && format_.encoding == Encoding::plain;
  if (is_new) {
    if (free_details_.empty()) {
      free_details_.push_back(static_cast<Row>(details_.size()));
      details_.emplace_back();
    }
    known.details = free_details_.back();
    free_details_.pop_back();
    details_[known.details] = {};
    if (const std::string_view key = stage.key(known.row); !key.empty()) {
      out.set_key(std::string(key));
    }
  }
  const auto& [pose, traits] = stage.detail(known.row);
  Details& sent = details_[known.details];
  out.set_id(raw(known.id));
  if (known.change != Change::pose) {
    write_traits(traits, is_whole ? nullptr : &sent.traits, out);
    sent.traits = traits;
    known.traits_hash = stage.figure(known.row).traits_hash;
  }
  if (is_new) {
    // The schema counts gaits from 1, so that none is the default.
    out.set_gait(static_cast<v1::Gait>(raw(sent.traits.gait) + 1));
  }
  if (format_.encoding == Encoding::plain) {
    write_pose(pose, is_whole ? nullptr : &sent.pose, out);
    sent.pose = pose;
  } else if (format_.encoding == Encoding::segments && known.has_moved) {
    if (is_new || distance(sent.segment.at(*tick_), pose.position) > format_.precision_m) {
      sent.segment = plan_segment(stage, known.row, *tick_, format_.tick_rate);
      wire::encode(sent.segment, *out.mutable_segment());
    }
    out.set_yaw(sent.pose.yaw = pose.yaw);
  }
}

}  // namespace throng::wire
