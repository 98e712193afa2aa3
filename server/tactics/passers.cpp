#include "tactics/passers.hpp"

#include <algorithm>

namespace throng::tactics {
namespace {

constexpr std::size_t passers_per_job = 16;
constexpr std::size_t most_jobs = 64;
/// So that wide footprints take no great room.
constexpr float cells_per_wave = 1 << 20U;

constexpr std::size_t jobs_for_passers(std::size_t count) {
  return (count + passers_per_job - 1) / passers_per_job;
}

}  // namespace

std::span<Passers::Entry> Passers::share_of(std::size_t job) {
  const std::size_t first = wave_begin_ + job * passers_per_job;
  return std::span(entries_).subspan(first, std::min(passers_per_job, wave_end_ - first));
}

bool Passers::spread_wave(const nav::Plots& plots, WorkerPool& pool) {
  for (float cells = 0; wave_end_ < entries_.size() && cells < cells_per_wave &&
                        wave_end_ - wave_begin_ < most_jobs * passers_per_job;
       ++wave_end_) {
    cells += square(2 * entries_[wave_end_].passer.spread.reach_m / plots.cell_m());
  }
  const std::size_t jobs = jobs_for_passers(wave_end_ - wave_begin_);
  lines_.resize(std::max(lines_.size(), jobs));
  while (jobs > 0 && footprints_.size() < pool.size()) {
    footprints_.push_back(std::make_unique<Footprints>());
  }
  pool.run(jobs, [&](std::size_t job, unsigned worker) {
    lines_[job].clear();
    for (Entry& entry : share_of(job)) {
      if (const auto plot = plots.find(entry.passer.place)) {
        const Footprint footprint =
            footprints_[worker]->in_passing(plots, *plot, entry.passer.spread);
        entry.origin = footprint.origin;
        entry.lines = footprint.lines.size();
        lines_[job].insert(lines_[job].end(), footprint.lines.begin(), footprint.lines.end());
      }
    }
  });
  return wave_end_ < entries_.size();
}

void Passers::drain_wave(FunctionRef<void(const Passer&, const Footprint&)> visit) {
  for (std::size_t job = 0; job < jobs_for_passers(wave_end_ - wave_begin_); ++job) {
    std::span<const Line> lines = lines_[job];
    for (const Entry& entry : share_of(job)) {
      visit(entry.passer, {entry.origin, lines.first(entry.lines)});
      lines = lines.subspan(entry.lines);
    }
  }
  wave_begin_ = wave_end_;
  if (wave_end_ == entries_.size()) {
    entries_.clear();
    wave_begin_ = wave_end_ = 0;
  }
}

}  // namespace throng::tactics
