#include "net/pacer.hpp"

#include "support/catch.hpp"

namespace throng::net {
namespace {

using std::chrono::milliseconds;

constexpr Pacer::Clock::time_point start{};

}  // namespace

TEST_CASE("late wake-ups do not make the ticks drift") {
  Pacer pacer(20, start);
  for (int tick = 0; tick < 1000; ++tick) {
    pacer.note_tick(pacer.due() + milliseconds(3), pacer.due() + milliseconds(13));
  }
  CHECK(pacer.due() == start + std::chrono::seconds(50));
  CHECK(pacer.timing().mean_ms == Approx(10));
  CHECK(pacer.timing().overruns == 0);
}

TEST_CASE("after a long stall only a few ticks are made back to back") {
  Pacer pacer(20, start);
  const auto now = start + std::chrono::hours(1);
  pacer.note_tick(start, now);
  int burst = 0;
  for (; pacer.due() <= now; ++burst) {
    pacer.note_tick(now, now);
  }
  CHECK(burst == max_catch_up_ticks);
  CHECK(pacer.timing().overruns == 1);
}

TEST_CASE("a slow tick leaves the timing after a second's worth of ticks") {
  Pacer pacer(20, start);
  pacer.note_tick(start, start + milliseconds(40));
  for (int tick = 0; tick < 20; ++tick) {
    CHECK(pacer.timing().longest_ms == Approx(40));
    pacer.note_tick(start, start + milliseconds(2));
  }
  CHECK(pacer.timing().longest_ms == Approx(2));
}

}  // namespace throng::net
