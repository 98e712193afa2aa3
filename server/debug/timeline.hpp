/// The events of a log that are worth a mark on a timeline.
#pragma once

#include <deque>

#include "replay/archive.hpp"

namespace throng::v1 {
class LogOverview;
class OverviewQuery;
}  // namespace throng::v1

namespace throng::debug {

/// Whether it is a turn in an NPC's story, and not one of the blows between.
bool is_notable(EventKind kind);

class Timeline {
 public:
  /// It reads only the ticks that it has not read before.
  void answer(const replay::Archive& archive, const std::string& instance,
              const v1::OverviewQuery& query, v1::LogOverview& out);

 private:
  struct Entry {
    Tick tick{};
    EntityId id{};
    std::uint32_t instance = 0;
    EventKind kind{};
  };

  void read_on(const replay::Archive& archive);

  std::deque<Entry> entries_;
  std::map<std::string, std::uint32_t> instances_;
  Tick read_{};
};

}  // namespace throng::debug
