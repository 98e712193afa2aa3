/// What each NPC remembers: a few flat words. The brain itself is shared.
#pragma once

#include <array>
#include <cstdint>

#include "core/ids.hpp"
#include "core/table.hpp"

namespace throng::mind {

/// States may be nested this deep.
constexpr std::size_t max_state_depth = 6;

enum class Status : std::uint8_t { running, done, failed };

enum class OrderKind : std::uint8_t { none, move, follow };

/// Has the same rows as `Entities`, which holds the active state and the target.
struct Minds : Table {
  Minds() : Table("minds") {}

  Column<Vec3> home{*this, "home"};
  /// When each of the active states was entered, the outermost first.
  Column<std::array<Tick, max_state_depth>> entered{*this, "entered"};
  /// A bit for each weighted transition that has been rolled since its condition became true.
  Column<std::uint64_t> rolled{*this, "rolled"};

  /// How the action, or the order, is going.
  Column<Status> status{*this, "status"};
  /// The action's own memory. It starts with `step` at 0.
  Column<std::uint8_t> step{*this, "step"};
  Column<Tick> wake_at{*this, "wake_at"};
  Column<Vec3> mark{*this, "mark"};

  Column<OrderKind> order{*this, "order"};
  Column<std::uint8_t> order_keeps_home{*this, "order_keeps_home"};
  /// The doors that were set before the order have all taken effect by this tick. Until then a goal
  /// that is out of reach is tried again.
  Column<Tick> order_waits_until{*this, "order_waits_until"};
  /// Whom it follows, while `Entities::target` still names who is in that row.
  Column<Row> order_row{*this, "order_row", no_row};
};

}  // namespace throng::mind
