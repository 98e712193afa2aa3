/// The server's end of a stream of snapshots. The stream is reliable and ordered, so each snapshot
/// is relative to the one before it, and a server that must send less leaves ticks and entities out
/// before encoding them, never after.
#pragma once

#include <optional>
#include <vector>

#include "wire/packed_format.hpp"
#include "wire/segments.hpp"
#include "wire/stage.hpp"

namespace throng::v1 {
class Snapshot;
}

namespace throng::wire {

enum class Encoding : std::uint8_t { plain, packed, segments };

struct Format {
  Encoding encoding = Encoding::plain;
  /// A step of position when packed; how far a segment may be from the truth.
  float precision_m = 0.01F;
  std::uint32_t tick_rate = 20;

  bool operator==(const Format&) const = default;
};

/// Remembers what one client was last sent of one world. Its time and memory follow what the client
/// sees, not what exists.
class SnapshotEncoder {
 public:
  explicit SnapshotEncoder(const Format& format = {}) : format_(format) {}

  const Format& format() const { return format_; }

  /// Adds to an empty `out` all but its instance. The first snapshot is a full one. The interest
  /// may differ from call to call. With a budget it sends about that many bytes, and one entity at
  /// least.
  void encode(Stage& stage, Tick tick, const Interest& interest,
              std::optional<std::size_t> budget_bytes, v1::Snapshot& out);

 private:
  /// What the client has yet to hear of an entity.
  enum class Change : std::uint8_t { none, pose, traits, enter, leave };

  /// What is looked at for every snapshot.
  struct Known {
    EntityId id{};
    std::uint64_t traits_hash = 0;
    Row row = no_row;
    /// Its place in `details_`; no_row until the client has it.
    Row details = no_row;
    Prediction prediction;
    /// Snapshots for which its change has been put off.
    std::uint16_t waited = 0;
    Change change = Change::none;
    bool has_moved = false;
  };

  struct Details {
    Traits traits;
    Pose pose;
    Segment segment;
  };

  struct Scratch;

  void review(Stage& stage, const Interest& interest, std::uint32_t mark, Scratch& scratch);
  bool has_moved(Stage& stage, const Known& known) const;
  void admit(Stage& stage, const Interest& interest, std::uint32_t mark, Scratch& scratch);
  /// Returns how many it has put off.
  std::uint32_t ration(Stage& stage, std::size_t budget_bytes, Scratch& scratch);
  std::size_t estimate_bytes(const Stage& stage, const Known& known) const;
  void write(Stage& stage, std::uint32_t stride, Scratch& scratch, v1::Snapshot& out);
  void write_entity(Stage& stage, Known& known, v1::Entity& out);

  Format format_;

  /// Of this snapshot, once it is begun.
  std::optional<Tick> tick_;
  /// By id.
  std::vector<Known> known_;
  std::vector<Details> details_;
  std::vector<Row> free_details_;
};

}  // namespace throng::wire
