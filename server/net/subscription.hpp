/// What one client wants to be shown of one instance, and how far it has been.
#pragma once

#include <set>
#include <string>

#include "sim/view.hpp"
#include "wire/snapshots.hpp"

namespace throng::v1 {
class Subscribe;
}

namespace throng::net {

struct Wishes {
  wire::Interest interest;
  wire::Format format;
  bool stats = false;
  bool phases = false;
  std::uint32_t every_ticks = 1;
  /// 0 for no limit.
  std::uint32_t bytes_per_s = 0;
  std::set<std::string> layers;

  bool is_empty() const { return interest.is_empty() && !stats && layers.empty(); }
};

/// Throws an InputError for a value that is not allowed.
Wishes read_wishes(const v1::Subscribe& request, std::uint32_t tick_rate);

struct Subscription {
  Wishes wishes;
  wire::SnapshotEncoder encoder;
  /// Those that the client was told of: null for an instance that is missing, and absent before it
  /// has been told either.
  std::optional<std::shared_ptr<const sim::Names>> names;
  /// Of the last snapshot or stats; absent if the next is due at once.
  std::optional<Tick> served_at;
  /// The version of the view that the client has all that it wants of, or 0.
  std::uint64_t shown = 0;
  Tick layers_due{};
  /// What its budget has left. A snapshot may overspend, and later ones repay.
  double credit_bytes = 0;

  /// The names and a full snapshot come next.
  void restart() { *this = {wishes, wire::SnapshotEncoder(wishes.format)}; }
};

}  // namespace throng::net
