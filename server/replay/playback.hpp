/// A simulation that can be put at any tick of an archive, and stepped on its inputs.
#pragma once

#include <functional>
#include <list>

#include "replay/archive.hpp"
#include "sim/simulation.hpp"

namespace throng::replay {

struct PlaybackOptions {
  sim::SimulationOptions simulation;
  /// For copies of the states that it passes, which make a later seek near them quick.
  std::size_t memory_bytes = 0;
  /// Called before each tick that it makes. It may throw, to give up.
  std::function<void()> before_tick;
  /// Called as a caveat arises.
  std::function<void(const std::string&)> on_caveat;
};

/// Enough for the copies that cover a keyframe interval of 10,000 NPCs.
constexpr std::size_t usual_playback_bytes = std::size_t{256} << 20U;

/// Each tick is held to its logged hashes. Where those cannot be met, as under other rules, it says
/// so in a caveat, and takes up each keyframe that it comes to. Calls throw an InputError for a
/// tick that the archive lacks.
class Playback {
 public:
  /// The archive must outlive it. It stands nowhere until the first seek.
  explicit Playback(const Archive& archive, PlaybackOptions options = {})
      : archive_(archive), options_(std::move(options)) {}

  const Archive& archive() const { return archive_; }
  const PlaybackOptions& options() const { return options_; }
  /// A change holds from the next simulation that it makes.
  PlaybackOptions& options() { return options_; }

  /// It makes no more ticks than lie between this one and the keyframe before it.
  void seek(Tick tick);

  /// The latest tick, at or before this one, that it can be put at without making any.
  Tick nearest_start(Tick tick) const;

  /// Makes the next tick, and returns it. Null at the end of the archive, and before a gap.
  const LoggedTick* step(mind::Witness* witness = nullptr);

  /// What a step does first: it takes up the keyframe of the present tick, if it may have strayed.
  void settle();

  /// The same, but it passes a gap by going to the keyframe after it. False at the end.
  bool advance();

  /// A seek may put another in its place.
  const sim::Simulation& simulation() const { return *simulation_; }
  Tick tick() const { return simulation_->report().tick; }

  /// A copy of the simulation, to go on by itself.
  sim::Simulation branch() const {
    return {simulation_->content(), options_.simulation, simulation_->capture()};
  }

  /// Raises a caveat if a tick has not come out as it was logged.
  void check(const sim::TickReport& report, const LoggedTick& logged);

  /// Why the present state may not be the logged one; empty if it is.
  const std::string& caveat() const { return caveat_; }

  std::uint64_t ticks_made() const { return ticks_made_; }

 private:
  struct Copy {
    sim::Keyframe state;
    std::shared_ptr<const sim::Content> content;
    std::string caveat;
    std::size_t bytes = 0;
  };

  std::shared_ptr<const sim::Content> content_at(const LogReader& log, Tick tick);
  void restore_keyframe(const LogReader& log, std::size_t index);
  void restore(Tick start);
  void keep_copy();
  void set_caveat(std::string caveat);

  const Archive& archive_;
  PlaybackOptions options_;
  std::optional<sim::Simulation> simulation_;
  /// It stands at the simulation's tick.
  std::optional<LogReader> log_;
  std::optional<LoggedTick> last_;
  std::string caveat_;
  /// Whether the simulation has made a tick since it was restored.
  bool has_moved_ = false;

  std::uint64_t ticks_made_ = 0;
  /// In each of these, the last to be used is first.
  std::list<Copy> copies_;
  std::list<std::shared_ptr<const sim::Content>> contents_;
};

}  // namespace throng::replay
