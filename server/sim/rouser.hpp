/// The execution manager: wakes the NPCs that actors come near, slows and stops those that they
/// leave, and keeps the timers of sleepers. It goes by state alone, and never by who is watching.
#pragma once

#include <queue>
#include <vector>

#include "core/strip_index.hpp"
#include "mind/agent.hpp"
#include "senses/sleepers.hpp"
#include "sim/state.hpp"

namespace throng::sim {

class Rouser {
 public:
  Rouser(State& state, const mind::Situation& minds, senses::Sleepers& sleepers,
         const Zoning& zoning)
      : state_(state),
        minds_(minds),
        activity_(minds.activity),
        sleepers_(sleepers),
        zoning_(zoning) {}

  /// For an entity that was restored, or is an actor or a corpse that has just come.
  void enlist(Row row);
  /// For an NPC that has just been born. One that is far from all actors is born asleep.
  void admit(Row row);
  /// Before it is removed.
  void strike_off(Row row);

  /// Before a sleeper is moved.
  void wake(Row row);
  std::span<const Row> actors() const { return actors_; }
  std::uint32_t asleep() const { return asleep_; }
  /// No sleeper's timer is due before this.
  Tick next_alarm() const { return alarms_.empty() ? senses::never : alarms_.top().first; }

  /// After the tick's inputs. It leaves `Activity::awake` fresh.
  void review();
  /// Fills `Activity::dreamers`.
  void ring_alarms();
  /// Once those have had their timers and their thoughts.
  void set_alarms();

  /// Wakes those that the change from that atlas to the present one may have to move.
  void wake_undermined(const nav::Atlas& before);
  /// For a change of content, which may move any timer.
  void book_all();

 private:
  using Alarm = std::pair<Tick, Row>;

  void index_actors();
  void wake_around(Row actor);
  /// Infinite beyond the distance of sleep, and 0 within the near one.
  float distance_to_actors(Vec3 place) const;
  bool is_restless(Row row) const;
  /// Whether it is due to be handed over, which no sleeper is.
  bool is_astray(Row row) const;
  void judge(Row row);
  void fall_asleep(Row row);

  void wake_alone(Row row);
  /// A squad that has a brain wakes and sleeps as one.
  void keep_awake(Row board);
  Tick alarm_of(Row row) const;
  void book(Row row);

  State& state_;
  const mind::Situation& minds_;
  mind::Activity& activity_;
  senses::Sleepers& sleepers_;
  const Zoning& zoning_;

  /// Ascending.
  std::vector<Row> actors_;
  StripIndex actor_index_;
  bool is_index_fresh_ = false;
  std::uint32_t asleep_ = 0;
  /// Each counts only while it still agrees with the state.
  std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> alarms_;
  std::vector<Row> to_wake_;
};

}  // namespace throng::sim
