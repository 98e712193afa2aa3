#include "scenario/interval.hpp"

#include <fmt/core.h>

#include "content/fields.hpp"

namespace throng::scenario {
namespace {

double read_bound(const content::Node* node, std::string_view what, double fallback,
                  content::Diagnostics& faults) {
  if (node == nullptr) {
    return fallback;
  }
  // It reports the faults, but a float would not hold an id.
  content::read_number(*node, what, content::any_number, faults);
  return content::parse_number(node->text).value_or(fallback);
}

}  // namespace

Interval read_interval(const content::Node& node, std::string_view what, Interval possible,
                       content::Diagnostics& faults) {
  const std::size_t earlier_faults = faults.error_count();
  Interval interval;
  if (node.kind == content::Node::Kind::map) {
    content::Fields fields(node, what, faults);
    interval.least = read_bound(fields.optional("min"), "min", interval.least, faults);
    interval.most = read_bound(fields.optional("max"), "max", interval.most, faults);
  } else if (content::parse_number(node.text)) {
    const double number = read_bound(&node, what, 0, faults);
    interval = {number - number_tolerance, number + number_tolerance};
  } else {
    faults.error(node.at, fmt::format("{} must be a number, or a range: {{min: A, max: B}}", what));
  }
  if (faults.error_count() > earlier_faults) {
    return interval;
  }
  if (std::max(interval.least, possible.least) > std::min(interval.most, possible.most)) {
    faults.error(node.at, fmt::format("{} can never be this; check the numbers", what));
  } else if (interval.least <= possible.least && interval.most >= possible.most) {
    faults.error(node.at, fmt::format("{} is always in this range; narrow it", what));
  }
  return interval;
}

Interval read_count(const content::Node& node, content::Diagnostics& faults) {
  const std::size_t errors = faults.error_count();
  const Interval count = read_interval(node, "count", not_negative, faults);
  if (faults.error_count() == errors && std::ceil(count.least) > count.most) {
    faults.error(node.at, "a count is a whole number, so it can never be this");
  }
  return count;
}

}  // namespace throng::scenario
