/// What a live loop makes its ticks through, wherever their log is kept.
#pragma once

#include "replay/ledger.hpp"

namespace throng::replay {

class Journal {
 public:
  /// Makes the tick and logs it. `unix_ms` is the time of day, if the tick has one.
  virtual const sim::TickReport& step(sim::Simulation& simulation, const TickInputs& inputs,
                                      std::int64_t unix_ms) = 0;

  virtual const Ledger& ledger() const = 0;
  /// Of the last step.
  virtual const Postings& postings() const = 0;

  virtual bool keeps_log() const = 0;
  /// Begins a keyframe of the last tick, which is safe once `is_settled`.
  virtual void checkpoint(const sim::Simulation& simulation) = 0;
  /// Whether no keyframe is being written. It does not wait for one.
  virtual bool is_settled() = 0;

 protected:
  ~Journal() = default;
};

}  // namespace throng::replay
