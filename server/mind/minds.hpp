/// What NPCs remember: a few columns, and a block of words whose meaning the brain gives.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "core/entities.hpp"
#include "core/mention.hpp"
#include "core/table.hpp"
#include "mind/brain.hpp"
#include "tactics/formations.hpp"

namespace throng::mind {

/// In place of a cursor, until an NPC first thinks.
constexpr TaskIndex not_begun = 0xFFFE;

enum class OrderKind : std::uint8_t { none, move, follow, steer, attack, escort, hold };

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

  SparseColumn<Tick> strikes_at{*this, "strikes_at"};

  /// The action that waits for the game, the number of its question, and how that stands.
  SparseColumn<TaskIndex> asker{*this, "asker", no_task};
  SparseColumn<std::uint32_t> question{*this, "question"};
  SparseColumn<Status> reply{*this, "reply"};

  Column<OrderKind> order{*this, "order"};
  SparseColumn<std::uint8_t> order_keeps_home{*this, "order_keeps_home"};
  /// 1 if the order fails when the NPC is pulled.
  SparseColumn<std::uint8_t> order_yields{*this, "order_yields"};
  /// For `steer`, whose stick is in `mark` and whose end is `wake_at`.
  SparseColumn<float> order_facing{*this, "order_facing"};
  /// The doors that were set before the order have all taken effect by this tick. Until then a goal
  /// that is out of reach is tried again.
  SparseColumn<Tick> order_waits_until{*this, "order_waits_until"};
  /// Whom it attacks, escorts or faces.
  Mentions<> order_target{*this, "order_target", "order_target_row"};
  /// For `escort`: where to, or nowhere; and how far its ward may fall behind.
  SparseColumn<Vec3> order_goal{*this, "order_goal"};
  SparseColumn<float> order_slack{*this, "order_slack"};
  /// 1 while its order has it fight, and not walk.
  SparseColumn<std::uint8_t> order_fights{*this, "order_fights"};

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

/// Each squad, and where its variables and the world's are.
struct Boards : Table {
  Boards() : Table("boards") { resize(no_squad + 1); }

  Column<Text<max_key_bytes>> key{*this, "key"};
  Column<Row> memory{*this, "memory", no_row};
  /// A squad ends with its last member.
  Column<std::uint32_t> members{*this, "members"};
  Column<Row> leader{*this, "leader", no_row};
  /// The spawn whose route it walks.
  Column<std::uint32_t> route{*this, "route", 0xFFFFFFFF};
  /// Its place among the library's squads, if it has one. The rest is only for such a squad.
  Column<std::uint16_t> kind{*this, "kind", no_kind};
  /// The entity that it thinks with, from its first thought on.
  Column<Row> mind{*this, "mind", no_row};
  Column<tactics::FormationId> formation{*this, "formation"};
  Column<float> spacing{*this, "spacing"};
  /// The way that the formation faces.
  Column<float> heading{*this, "heading"};
  /// None of its members falls asleep before this.
  Column<Tick> awake_until{*this, "awake_until"};

  static constexpr std::uint16_t no_kind = 0xFFFF;
  bool is_drilled(Row board) const { return kind[board] != no_kind; }
};

}  // namespace throng::mind
