#include "debug/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "debug/brain_map.hpp"
#include "debug/causes.hpp"

namespace throng::debug {
namespace {

/// How far back it looks for one that has gone, and for the last choice of a brain with no states.
constexpr std::uint64_t search_s = 600;

Tick before(Tick tick, std::uint64_t ticks) {
  return Tick{raw(tick) - std::min(raw(tick), ticks)};
}

/// The NPC that is asked about.
struct Subject {
  EntityId id{};
  /// The question's, or that at which it went.
  Tick tick{};
  /// The ticks at which what it is doing began.
  std::set<Tick> anchors;
  bool has_states = false;
};

std::optional<Subject> find_departed(const replay::Archive& archive, const Question& question) {
  std::optional<Subject> subject;
  const Tick since = std::max(before(question.tick, search_s * archive.tick_rate()),
                              archive.unbroken_since(question.tick));
  archive.read(since, question.tick, [&](const replay::LoggedTick& logged) {
    for (const replay::WorldEvents& world : replay::decode_events(logged.outcome)) {
      for (const Event& event : world.events) {
        const sim::EntityRef& wanted = question.entity;
        if (world.instance == question.instance && (wanted.id || wanted.key) &&
            (event.kind == EventKind::died || event.kind == EventKind::despawned) &&
            wanted.id.value_or(event.entity) == event.entity &&
            wanted.key.value_or(event.key) == event.key &&
            !(subject && subject->id == event.entity)) {
          subject = {event.entity, logged.tick};
        }
      }
    }
  });
  return subject;
}

void study(const sim::World& world, Row row, Subject& subject, v1::Explanation& out) {
  const sim::State& state = world.state();
  if (!has_brain(state.entities.kind[row])) {
    throw InputError(fmt::format("{} is moved by the game, so it decides nothing; name an NPC",
                                 name_of(world, row)));
  }
  subject.id = state.entities.id[row];
  introduce(world, Mention::of(state.entities, row), *out.mutable_who());
  out.set_state(std::string(world.content()->names->of(state.entities.state[row])));
  for (const Tick entered : entries_of_states(aside({world.situation(), row}))) {
    subject.anchors.insert(entered);
    subject.has_states = true;
  }
  if (state.entities.has(row, flag::engaged | flag::evading) &&
      state.fighters.engaged_at[row] != Tick{}) {
    subject.anchors.insert(state.fighters.engaged_at[row]);
  }
  if (state.entities.has(row, flag::evading)) {
    subject.anchors.insert(state.fighters.evaded_at[row]);
  }
}

Subject find_subject(replay::Playback& playback, const Question& question, v1::Explanation& out) {
  playback.seek(question.tick);
  Subject subject{.tick = question.tick};
  const sim::World& world = playback.simulation().examine(question.instance);
  Row row = no_row;
  try {
    row = world.find(question.entity);
  } catch (const InputError&) {
    const std::optional<Subject> departed = find_departed(playback.archive(), question);
    if (!departed) {
      throw;
    }
    subject = *departed;
  }
  if (row != no_row) {
    study(world, row, subject, out);
    return subject;
  }
  out.mutable_who()->set_id(raw(subject.id));
  out.mutable_who()->set_name(question.entity.key.value_or(fmt::format("#{}", raw(subject.id))));
  playback.seek(before(subject.tick, 1));
  if (playback.simulation().report().find(question.instance) != nullptr) {
    const sim::World& former = playback.simulation().examine(question.instance);
    if (row = row_of(former.state().entities, subject.id); row != no_row) {
      study(former, row, subject, out);
    }
  }
  out.set_state("gone");
  return subject;
}

/// Of the ticks after `after`, up to `last`.
Tracer trace(replay::Playback& playback, const std::string& instance, EntityId id, Tick after,
             Tick last) {
  Tracer tracer(instance, id);
  playback.seek(after);
  while (playback.tick() < last) {
    playback.settle();
    tracer.prepare(playback.simulation());
    playback.step(&tracer);
    tracer.note_events(playback.simulation());
  }
  return tracer;
}

bool is_of_brain(const Traced& traced) {
  const std::string& kind = traced.decision.kind();
  return kind == "transition" || kind == "branch" || kind == "choice" || kind == "plan";
}

bool is_routine(const Traced& traced) {
  const std::string& kind = traced.decision.kind();
  return kind == "skill" || (is_of_brain(traced) && kind != "transition") || traced.is_of_squad;
}

/// A routine decision takes the place of the last of its kind, if that was the same.
std::vector<Traced> merge_repeats(std::vector<Traced> all) {
  std::vector<Traced> merged;
  for (Traced& traced : all) {
    const auto last = std::find_if(merged.rbegin(), merged.rend(), [&](const Traced& each) {
      return !is_routine(each) || (each.decision.kind() == traced.decision.kind() &&
                                   each.is_of_squad == traced.is_of_squad);
    });
    if (last != merged.rend() && is_routine(*last) &&
        last->decision.summary() == traced.decision.summary()) {
      traced.decision.set_repeats(last->decision.repeats() + 1);
      merged.erase(std::next(last).base());
    }
    merged.push_back(std::move(traced));
  }
  return merged;
}

/// The latest, and with them those at anchors and the last of each kind, however many that makes.
std::vector<Traced> keep_latest(std::vector<Traced> all, const Subject& subject,
                                std::size_t limit) {
  std::vector<Traced> kept;
  std::set<std::string> kinds;
  for (auto traced = all.rbegin(); traced != all.rend(); ++traced) {
    const bool is_last_of_kind =
        !traced->is_of_squad && kinds.insert(traced->decision.kind()).second;
    const bool is_anchor =
        subject.anchors.contains(Tick{traced->decision.tick()}) && !is_routine(*traced);
    if (is_anchor || is_last_of_kind || kept.size() < limit) {
      kept.push_back(std::move(*traced));
    }
  }
  std::reverse(kept.begin(), kept.end());
  return kept;
}

void put_before(std::vector<Traced>& earlier, std::vector<Traced>& all) {
  all.insert(all.begin(), std::make_move_iterator(earlier.begin()),
             std::make_move_iterator(earlier.end()));
}

/// Adds the decisions at the anchors up to `since`.
void trace_anchors(replay::Playback& playback, const std::string& instance, const Subject& subject,
                   Tick since, std::vector<Traced>& all) {
  const replay::Archive& archive = playback.archive();
  for (auto anchor = subject.anchors.rbegin(); anchor != subject.anchors.rend(); ++anchor) {
    // One that is born in a state first thinks at the next tick.
    const Tick after = before(*anchor, 1);
    const Tick last = std::min(*anchor + 1, since);
    if (after >= last) {
      continue;
    }
    if (archive.find(last) != nullptr && archive.unbroken_since(last) <= after) {
      put_before(trace(playback, instance, subject.id, after, last).decisions(), all);
    } else {
      v1::Decision& lost = all.emplace(all.begin())->decision;
      lost.set_tick(raw(*anchor));
      lost.set_kind("event");
      lost.set_summary("began its present state or fight; the log does not hold this tick");
    }
    since = after;
  }
}

}  // namespace

void explain(replay::Playback& playback, const Question& question, v1::Explanation& out) {
  const replay::Archive& archive = playback.archive();
  const Subject subject = find_subject(playback, question, out);
  const Tick earliest = archive.unbroken_since(subject.tick);
  const std::uint64_t rate = archive.tick_rate();
  std::uint64_t reach =
      std::max<std::uint64_t>(std::llround(question.seconds * static_cast<float>(rate)), 1);
  Tick since = std::max(before(subject.tick, reach), earliest);
  Tracer latest = trace(playback, question.instance, subject.id, since, subject.tick);
  std::vector<Traced> all = std::move(latest.decisions());

  // A tree keeps no note of when it took its branch.
  while (!subject.has_states && subject.anchors.empty() && since > earliest &&
         subject.tick - since < search_s * rate &&
         std::none_of(all.begin(), all.end(), is_of_brain)) {
    reach *= 2;
    const Tick last = std::exchange(since, std::max(before(since, reach), earliest));
    put_before(trace(playback, question.instance, subject.id, since, last).decisions(), all);
  }
  trace_anchors(playback, question.instance, subject, since, all);

  all = merge_repeats(std::move(all));
  const std::size_t count = all.size();
  all = keep_latest(std::move(all), subject, question.limit);
  add_causes(archive, question.instance, subject.id, all);

  out.set_traced_from(raw(since));
  out.set_omitted(static_cast<std::uint32_t>(count - all.size()));
  const auto add = [&](const Traced& traced, v1::Decision& decision) {
    decision = traced.decision;
    if (archive.find(Tick{decision.tick()}) != nullptr) {
      decision.set_unix_ms(archive.unix_ms_of(Tick{decision.tick()}));
    }
  };
  for (const Traced& traced : all) {
    add(traced, *out.add_decisions());
  }
  for (const Traced& traced : latest.standing()) {
    add(traced, *out.add_standing());
  }
}

}  // namespace throng::debug
