#include "scenario/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace throng::scenario {
namespace {

constexpr std::size_t max_similar_events = 4;

std::string describe_count(std::size_t times) {
  return fmt::format("it came {} time{}", times, times == 1 ? "" : "s");
}

}  // namespace

std::optional<std::string> Judge::observe(const Scene& scene) {
  if (is_settled_ || scene.tick() < expectation_.first) {
    return std::nullopt;
  }
  std::optional<std::string> failure =
      std::visit([&](const auto& what) { return observe(what, scene); }, expectation_.what);
  is_settled_ = is_settled_ || failure || scene.tick() == expectation_.last;
  return failure;
}

std::optional<std::string> Judge::observe(const Claim& claim, const Scene& scene) {
  const Finding finding = evaluate(claim, scene);
  const bool is_shown = finding.holds && !finding.is_vacuous;
  const bool is_last = scene.tick() == expectation_.last;
  if (expectation_.mode == Mode::sometime) {
    is_settled_ = is_shown;
    return is_last && !is_shown ? std::optional(describe(claim, scene)) : std::nullopt;
  }
  if (expectation_.mode == Mode::always ? !finding.holds : is_shown) {
    return describe(claim, scene);
  }
  has_had_subject_ = has_had_subject_ || !finding.is_vacuous;
  if (is_last && !has_had_subject_) {
    return "there was nobody to check at any tick: " + describe(claim, scene);
  }
  return std::nullopt;
}

std::optional<std::string> Judge::observe(const Sequence& sequence, const Scene& scene) {
  const Interval wanted = expectation_.mode == Mode::never
                              ? Interval{0, 0}
                              : sequence.count.value_or(Interval{.least = 1});
  for (const EventLine& event : scene.events()) {
    if (std::any_of(sequence.events.begin(), sequence.events.end(),
                    [&](const EventPattern& each) { return matches_kind(each, event, scene); })) {
      if (similar_.size() == max_similar_events) {
        similar_.erase(similar_.begin());
      }
      similar_.push_back(event.dump());
    }
    if (matches(sequence.events[progress_], event, scene) &&
        ++progress_ == sequence.events.size()) {
      progress_ = 0;
      if (static_cast<double>(++completed_) > wanted.most) {
        return fmt::format("{}, with {}", describe_count(completed_), event.dump());
      }
    }
  }
  if (scene.tick() == expectation_.last && !wanted.contains(static_cast<double>(completed_))) {
    return describe_events(sequence);
  }
  return std::nullopt;
}

std::string Judge::describe_events(const Sequence& sequence) const {
  std::string seen = describe_count(completed_);
  if (sequence.events.size() > 1) {
    seen += fmt::format(", and then {} of its {} events did", progress_, sequence.events.size());
  }
  seen += similar_.empty() ? "; there was no event of that kind" : "; the latest of that kind:";
  for (const std::string& line : similar_) {
    seen += "\n" + line;
  }
  return seen;
}

}  // namespace throng::scenario
