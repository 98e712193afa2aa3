/// Follows one expectation through a run.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "scenario/expectation.hpp"

namespace throng::scenario {

class Judge {
 public:
  explicit Judge(const Expectation& expectation) : expectation_(expectation) {}

  const Expectation& expectation() const { return expectation_; }

  /// To be called at each tick. At the one where the expectation fails, it says what was seen.
  std::optional<std::string> observe(const Scene& scene);

 private:
  std::optional<std::string> observe(const Claim& claim, const Scene& scene);
  std::optional<std::string> observe(const Sequence& sequence, const Scene& scene);
  std::string describe_events(const Sequence& sequence) const;

  const Expectation& expectation_;
  bool is_settled_ = false;
  bool has_had_subject_ = false;

  /// How often the sequence has come whole, and how much of it has come since.
  std::size_t completed_ = 0;
  std::size_t progress_ = 0;
  /// The latest events of the kinds that it names, to show with a failure.
  std::vector<std::string> similar_;
};

}  // namespace throng::scenario
