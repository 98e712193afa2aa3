/// For the nodes that run all their children at once.
#pragma once

#include "mind/frame.hpp"

namespace throng::mind {

/// Such a node has one scratch word for each child. All zeros is one that has not started.
struct Strand {
  TaskIndex cursor = 0;
  Status status = Status::running;
  std::uint8_t unused = 0;
};

/// Calls `visit(TaskIndex child, Slot place)`, and returns how many there are.
template <typename Visit>
int for_strands(const Frame& frame, const Visit& visit) {
  Slot place = 0;
  for (TaskIndex child = frame.first_child(); child < frame.task.end;
       child = frame.next_child(child)) {
    visit(child, place++);
  }
  return place;
}

void stop_strands(const Frame& frame, Status how);
bool carry_strands(const Transplant& move);

}  // namespace throng::mind
