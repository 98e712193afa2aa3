/// How factions stand with one another now, and whom the senses must therefore keep track of.
#pragma once

#include "sim/content.hpp"

namespace throng::sim {

/// What the game has changed. The rest is as the world file has it.
struct Relations : Table {
  Relations() : Table("relations") {}

  Column<FactionId> faction{*this, "faction"};
  Column<FactionId> other{*this, "other"};
  Column<senses::Relation> relation{*this, "relation"};
};

/// All that it holds follows from the content and the table.
class Politics {
 public:
  Politics(const Content& content, Relations& relations)
      : content_(content), relations_(relations) {
    catch_up();
  }

  /// For when the table has been replaced.
  void catch_up();
  void relate(FactionId faction, FactionId other, senses::Relation relation);

  /// It is the same object for life.
  const senses::Factions& factions() const { return factions_; }
  /// The rosters that some brain looks through.
  senses::FactionSet watched() const { return watched_; }
  const senses::TrailTimes& trail_times_s() const { return trail_times_s_; }

 private:
  const Content& content_;
  Relations& relations_;
  senses::Factions factions_;
  senses::FactionSet watched_ = 0;
  senses::TrailTimes trail_times_s_{};
};

}  // namespace throng::sim
