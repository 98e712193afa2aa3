#include "mind/activity.hpp"

namespace throng::mind {

ActivitySpec read_activity(content::Fields& fields) {
  ActivitySpec spec;
  spec.sleep_m = fields.number("sleep", spec.sleep_m, {1, max_coordinate_m});
  spec.near_m = fields.number("near", std::min(spec.near_m, spec.sleep_m), {0, spec.sleep_m});
  spec.interval_s = fields.number("interval", spec.interval_s, {0, 10});
  spec.linger_s = fields.number("linger", spec.linger_s, {0, 1e6F});
  return spec;
}

}  // namespace throng::mind
