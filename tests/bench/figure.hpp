/// What a benchmark reports.
#pragma once

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

namespace throng::bench {

struct Figure {
  std::string name;
  double ours;
  double peer;
  std::string unit;
  /// How many times better ours is, unless the figure says otherwise.
  double ratio;
};

using Report = std::function<void(const Figure&)>;

inline double thread_time_us() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

inline double resident_bytes() {
  malloc_trim(0);
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// The walk beside DetourCrowd, sparse and dense, and then at ten times the size beside itself.
void run_crowd(const Report& report);

/// How well crowds get through four hard places, beside DetourCrowd.
void run_traffic(const Report& report);

/// Each kind of brain at 100,000 NPCs, beside DetourCrowd's step.
void run_minds(const Report& report);

/// A whole MMO zone of 100,000 NPCs beside DetourCrowd's step, and on two threads beside one.
void run_mmo(const Report& report);

/// That zone at 10,000, 100,000 and 1,000,000 NPCs, each beside the one before.
void run_scale(const Report& report);

/// Two armies, beside themselves at ten times the size and beside a mob on one player.
void run_battle(const Report& report);

/// A million NPCs that mostly sleep, beside a world of only those that are awake.
void run_world(const Report& report);

/// The same million as a zone of a cluster, beside a lone server.
void run_zone(const Report& report);

/// Bytes for each NPC, a thousand connections, and a thousand idle instances, in the demo.
void run_stream(const Report& report);

/// The cost of recording, and the size of the demo's log and the time to seek in it.
void run_replay(const Report& report);

/// Each kind of input file at ten times its usual size, beside that.
void run_load(const Report& report);

/// Long paths on the town beside Detour's.
void run_paths(const Report& report);

/// Jump point search beside plain A*.
void run_grids(const Report& report);

}  // namespace throng::bench
