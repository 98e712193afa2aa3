#include "motion/orbits.hpp"

#include <algorithm>
#include <tuple>

namespace throng::motion {

void space_orbiters(std::span<Orbiter> orbiters, Kinetics& kinetics) {
  std::sort(orbiters.begin(), orbiters.end(), [](const Orbiter& one, const Orbiter& other) {
    return std::tie(one.ring, one.degrees, one.id) < std::tie(other.ring, other.degrees, other.id);
  });
  while (!orbiters.empty()) {
    std::size_t count = 1;
    while (count < orbiters.size() && orbiters[count].ring == orbiters[0].ring) {
      ++count;
    }
    const auto excess = [&](std::size_t place) {
      return orbiters[place].degrees -
             360.0 * static_cast<double>(place) / static_cast<double>(count);
    };
    double mean = 0;
    for (std::size_t place = 0; place < count; ++place) {
      mean += excess(place) / static_cast<double>(count);
    }
    for (std::size_t place = 0; place < count; ++place) {
      kinetics.orbit_lag.update(orbiters[place].row, static_cast<float>(mean - excess(place)));
    }
    orbiters = orbiters.subspan(count);
  }
}

}  // namespace throng::motion
