/// What NPCs remember: a few columns, and a block of words whose meaning the brain gives.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "core/entities.hpp"
#include "core/table.hpp"
#include "mind/brain.hpp"

namespace throng::mind {

/// In place of a cursor, until an NPC first thinks.
constexpr TaskIndex not_begun = 0xFFFE;

enum class OrderKind : std::uint8_t { none, move, follow, steer };

/// Rows of `Boards`. The second holds what an NPC of no squad reads, and is never written.
constexpr Row world_board = 0;
constexpr Row no_squad = 1;

/// Has the same rows as `Entities`, which holds the state's name and the target's id.
struct Minds : Table {
  Minds() : Table("minds") {}

  Column<Vec3> home{*this, "home"};
  Column<Tick> born{*this, "born"};
  /// The first of its words of `Memory`.
  Column<Row> memory{*this, "memory", no_row};
  Column<Row> squad{*this, "squad", no_squad};
  /// The task at which it resumes.
  Column<TaskIndex> cursor{*this, "cursor", not_begun};
  /// A bit for each of its brain's events that has come and is still news.
  Column<std::uint64_t> pending{*this, "pending"};

  /// The action that has its body, if no order has. The next four are that one's, or the order's.
  Column<TaskIndex> mover{*this, "mover", no_task};
  Column<std::uint8_t> step{*this, "step"};
  Column<Tick> wake_at{*this, "wake_at"};
  Column<Vec3> mark{*this, "mark"};
  /// Good while `Entities::target` still names who is in that row.
  Column<Row> target_row{*this, "target_row", no_row};

  Column<Tick> strikes_at{*this, "strikes_at"};

  /// The action that waits for the game, the number of its question, and how that stands.
  Column<TaskIndex> asker{*this, "asker", no_task};
  Column<std::uint32_t> question{*this, "question"};
  Column<Status> reply{*this, "reply"};

  Column<OrderKind> order{*this, "order"};
  Column<std::uint8_t> order_keeps_home{*this, "order_keeps_home"};
  /// 1 if the order fails when the NPC is pulled.
  Column<std::uint8_t> order_yields{*this, "order_yields"};
  /// For `steer`, whose stick is in `mark` and whose end is `wake_at`.
  Column<float> order_facing{*this, "order_facing"};
  /// The doors that were set before the order have all taken effect by this tick. Until then a goal
  /// that is out of reach is tried again.
  Column<Tick> order_waits_until{*this, "order_waits_until"};

  bool awaits_answer(Row row) const {
    return asker[row] != no_task && reply[row] == Status::running;
  }
};

constexpr std::size_t word_bytes = sizeof(std::uint32_t);

template <typename T>
constexpr Slot words_in = sizeof(T) / word_bytes;

/// The blocks of all NPCs, all squads and the world. A keyframe cannot be checked word by word, so
/// whoever reads an index from here checks it.
struct Memory : Table {
  Memory() : Table("memory") {}

  PooledColumn<std::uint32_t> word{*this, "word"};

  /// A `T` has no padding, since every byte is hashed.
  template <typename T>
  T get(Row at) const {
    static_assert(sizeof(T) % sizeof(std::uint32_t) == 0 && std::is_trivially_copyable_v<T>);
    assert(at + words_in<T> <= rows());
    T value;
    std::memcpy(static_cast<void*>(&value), &word[at], sizeof(T));
    return value;
  }

  /// Returns whether that changed anything.
  template <typename T>
  bool put(Row at, const T& value) {
    bool has_changed = false;
    for (const std::uint32_t each : std::bit_cast<std::array<std::uint32_t, words_in<T>>>(value)) {
      if (word[at] != each) {
        word.set(at, each);
        has_changed = true;
      }
      ++at;
    }
    return has_changed;
  }
};

/// An entity, as memory holds one. All zeros is nobody.
struct Handle {
  std::uint32_t id_low = 0;
  std::uint32_t id_high = 0;
  std::uint32_t row : 31 = 0;
  /// 1 if the NPC knew of it by its senses. Then it is nobody while it is forgotten.
  std::uint32_t is_sensed : 1 = 0;

  EntityId id() const { return EntityId{std::uint64_t{id_high} << 32U | id_low}; }
};

/// The last time that an event came to an NPC.
struct EventRecord {
  /// 0 if it never has.
  Tick at{};
  Handle source;
  Handle subject;
  Vec3 position;
  float value = 0;
};

static_assert(sizeof(Handle) == 12 && sizeof(EventRecord) == 48);

/// Where the variables of the world and of each squad are.
struct Boards : Table {
  Boards() : Table("boards") { resize(no_squad + 1); }

  Column<Text<max_key_bytes>> key{*this, "key"};
  Column<Row> memory{*this, "memory", no_row};
  /// A squad ends with its last member.
  Column<std::uint32_t> members{*this, "members"};
};

}  // namespace throng::mind
