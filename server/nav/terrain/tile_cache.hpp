/// Something for each tile of a map, made when it is first asked for, from any thread.
#pragma once

#include <array>
#include <atomic>
#include <cmath>
#include <memory>
#include <mutex>
#include <vector>

#include "core/vec.hpp"

namespace throng::nav {

/// Tiles are counted from the origin.
struct TileKey {
  int x = 0;
  int z = 0;

  bool operator==(const TileKey&) const = default;
  TileKey operator+(TileKey other) const { return {x + other.x, z + other.z}; }
};

template <typename T>
class TileCache {
 public:
  /// For the tiles from `low` to `high`. All others share one, which is made by default.
  TileCache(TileKey low, TileKey high)
      : low_(low),
        high_(high),
        columns_((high.x - low.x) / side + 1),
        regions_(static_cast<std::size_t>(columns_ * ((high.z - low.z) / side + 1))) {}

  /// `make()` gives a `T` that depends on the key alone, since two threads may both call it.
  template <typename Make>
  const T& get(TileKey key, const Make& make) const {
    if (key.x < low_.x || key.x > high_.x || key.z < low_.z || key.z > high_.z) {
      return outside_;
    }
    std::atomic<Entry*>& slot = slot_of(key);
    Entry* entry = slot.load(std::memory_order_acquire);
    if (entry == nullptr) {
      auto made = std::make_unique<Entry>(key, make());
      const std::scoped_lock lock(mutex_);
      if (slot.load() == nullptr) {
        slot.store(entries_.emplace_back(std::move(made)).get());
      }
      entry = slot.load();
    }
    if (!entry->is_used.load(std::memory_order_relaxed)) {
      entry->is_used.store(true, std::memory_order_relaxed);
    }
    return entry->value;
  }

  // Nobody may be reading during these two.

  template <typename IsDoomed>
  void drop_if(const IsDoomed& is_doomed) {
    drop_entries([&](Entry& entry) { return is_doomed(entry.key); });
  }

  /// Once there are many, drops those that nobody has asked for since the last time.
  void trim() {
    if (entries_.size() > limit_) {
      drop_entries([](Entry& entry) { return !entry.is_used.exchange(false); });
      limit_ = entries_.size() + least_limit;
    }
  }

 private:
  static constexpr int side = 64;
  static constexpr std::size_t least_limit = 2048;

  struct Entry {
    Entry(TileKey own_key, T made) : key(own_key), value(std::move(made)) {}

    TileKey key;
    std::atomic<bool> is_used{true};
    T value;
  };

  using Region = std::array<std::atomic<Entry*>, std::size_t{side} * side>;

  std::atomic<Entry*>& slot_of(TileKey key) const {
    const auto x = static_cast<std::size_t>(key.x - low_.x);
    const auto z = static_cast<std::size_t>(key.z - low_.z);
    std::atomic<Region*>& region =
        regions_[z / side * static_cast<std::size_t>(columns_) + x / side];
    if (region.load(std::memory_order_acquire) == nullptr) {
      const std::scoped_lock lock(mutex_);
      if (region.load() == nullptr) {
        region.store(owned_.emplace_back(std::make_unique<Region>()).get());
      }
    }
    return (*region.load(std::memory_order_acquire))[z % side * side + x % side];
  }

  template <typename IsDoomed>
  void drop_entries(const IsDoomed& is_doomed) {
    std::erase_if(entries_, [&](const std::unique_ptr<Entry>& entry) {
      const bool goes = is_doomed(*entry);
      slot_of(entry->key).store(goes ? nullptr : entry.get());
      return goes;
    });
  }

  TileKey low_;
  TileKey high_;
  int columns_;
  std::size_t limit_ = least_limit;
  T outside_{};
  mutable std::vector<std::atomic<Region*>> regions_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Region>> owned_;
  mutable std::vector<std::unique_ptr<Entry>> entries_;
};

}  // namespace throng::nav
