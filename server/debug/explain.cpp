#include "debug/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "debug/brain_map.hpp"
#include "debug/causes.hpp"
#include "debug/looking_back.hpp"
#include "debug/strays.hpp"

namespace throng::debug {
namespace {

/// How far back it looks for one that has gone, and for a branch, a choice or a plan.
constexpr std::uint64_t search_s = 600;

/// The NPC that is asked about.
struct Subject {
  EntityId id{};
  /// The question's, or that at which it went.
  Tick tick{};
  /// The ticks at which what it is doing began, the latest first.
  std::set<Tick, std::greater<>> anchors;
  /// The kinds of decision that what it is doing goes back to, and of which it keeps no tick.
  std::set<std::string> kinds;
  std::string key;
  Tick born{};
  /// When it last came from another zone, if it did.
  Tick arrived{};
  bool has_order = false;
};

std::optional<Subject> find_departed(const replay::Archive& archive, const Question& question) {
  std::optional<Subject> subject;
  EntityId dead{};
  const Tick since = std::max(ticks_before(question.tick, search_s * archive.tick_rate()),
                              archive.unbroken_since(question.tick));
  archive.read(since, question.tick, [&](const replay::LoggedTick& logged) {
    for (const replay::WorldEvents& world : replay::decode_events(logged.outcome)) {
      for (const Event& event : world.events) {
        const sim::EntityRef& wanted = question.entity;
        if (world.instance == question.instance && (wanted.id || wanted.key) &&
            (event.kind == EventKind::died || event.kind == EventKind::despawned ||
             event.kind == EventKind::left_zone) &&
            wanted.id.value_or(event.entity) == event.entity &&
            wanted.key.value_or(event.key) == event.key && event.entity != dead) {
          subject = {event.entity, logged.tick};
          dead = event.kind == EventKind::died ? event.entity : dead;
        }
      }
    }
  });
  return subject;
}

void study(const sim::World& world, Row row, Subject& subject, v1::Explanation& out) {
  const sim::State& state = world.state();
  if (state.entities.kind[row] == EntityKind::mirror) {
    throw InputError(
        fmt::format("{} is only mirrored here; ask the log of the zone '{}', which has it",
                    name_of(world, row), world.content()->zoning[state.passports.home[row]].name));
  }
  if (!has_brain(state.entities.kind[row])) {
    throw InputError(fmt::format("{} is moved by the game, so it decides nothing; name an NPC",
                                 name_of(world, row)));
  }
  subject.id = state.entities.id[row];
  introduce(world, Mention::of(state.entities, row), *out.mutable_who());
  out.set_state(std::string(world.content()->names->of(state.entities.state[row])));
  for (const Tick entered : entries_of_states(aside({world.situation(), row}))) {
    subject.anchors.insert(entered);
  }
  subject.has_order = state.minds.order[row] != mind::OrderKind::none;
  if (!subject.has_order) {
    subject.kinds = kinds_in_play(aside({world.situation(), row}));
  }
  subject.key = key_of(state.entities, state.keys, row);
  subject.born = state.minds.born[row];
  if (state.entities.has(row, flag::engaged | flag::evading) &&
      state.fighters.engaged_at[row] != Tick{}) {
    subject.anchors.insert(state.fighters.engaged_at[row]);
  }
  if (state.entities.has(row, flag::evading)) {
    subject.anchors.insert(state.fighters.evaded_at[row]);
  }
  // What began before that is in another log.
  if (state.passports.crossings[row] > 0) {
    subject.born = subject.arrived = state.passports.since[row];
    subject.anchors.erase(subject.anchors.lower_bound(subject.arrived), subject.anchors.end());
    subject.anchors.insert(subject.arrived);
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
  if (row != no_row && world.state().entities.kind[row] == EntityKind::mirror) {
    Question by_id = question;
    by_id.entity = {world.state().entities.id[row]};
    if (const std::optional<Subject> departed = find_departed(playback.archive(), by_id)) {
      subject = *departed;
      row = no_row;
    }
  }
  if (row != no_row) {
    study(world, row, subject, out);
    remark_on_strays(world, row, out);
    return subject;
  }
  out.mutable_who()->set_id(raw(subject.id));
  out.mutable_who()->set_name(question.entity.key.value_or(fmt::format("#{}", raw(subject.id))));
  playback.seek(ticks_before(subject.tick, 1));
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

bool is_routine(const Traced& traced) {
  const std::string& kind = traced.decision.kind();
  return kind == "skill" || kind == "branch" || kind == "choice" || kind == "plan" ||
         kind == "step" || kind == "order" || traced.is_aside || traced.is_of_squad;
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
  std::set<std::pair<std::string, bool>> kinds;
  std::reverse(all.begin(), all.end());
  for (Traced& traced : all) {
    const bool is_last_of_kind =
        !traced.is_of_squad && kinds.emplace(traced.decision.kind(), traced.is_aside).second;
    const bool is_anchor =
        subject.anchors.contains(Tick{traced.decision.tick()}) && !is_routine(traced);
    if (is_anchor || is_last_of_kind || kept.size() < limit) {
      kept.push_back(std::move(traced));
    }
  }
  std::reverse(kept.begin(), kept.end());
  return kept;
}

void put_before(std::vector<Traced>& earlier, std::vector<Traced>& all) {
  all.insert(all.begin(), std::make_move_iterator(earlier.begin()),
             std::make_move_iterator(earlier.end()));
}

void note_lost(std::vector<Traced>& all, Tick tick, const std::string& summary) {
  v1::Decision& lost = all.emplace(all.begin())->decision;
  lost.set_tick(raw(tick));
  lost.set_kind("untraced");
  lost.set_summary(summary);
}

/// Traces back from `since` until it has each of the subject's kinds, and returns how far it went.
Tick trace_back(replay::Playback& playback, const std::string& instance, const Subject& subject,
                Tick since, std::vector<Traced>& all) {
  const replay::Archive& archive = playback.archive();
  const Tick born = ticks_before(subject.born, 1);
  const Tick earliest = std::max({archive.unbroken_since(subject.tick), born,
                                  ticks_before(subject.tick, search_s * archive.tick_rate())});
  std::set<std::string> lacking = subject.kinds;
  for (std::uint64_t reach = std::max<std::uint64_t>(subject.tick - since, archive.tick_rate());;
       reach *= 2) {
    for (const Traced& traced : all) {
      if (!traced.is_aside && !traced.is_of_squad) {
        lacking.erase(traced.decision.kind());
      }
    }
    if (lacking.empty() || since <= earliest) {
      break;
    }
    const Tick last = std::exchange(since, std::max(ticks_before(since, reach), earliest));
    put_before(trace(playback, instance, subject.id, since, last).decisions(), all);
  }
  if (!lacking.empty() && since > born) {
    note_lost(all, since,
              fmt::format("its present {} began by this tick, before which nothing was traced",
                          fmt::join(lacking, " and ")));
  }
  return since;
}

/// Those since then, and the one that it obeys however old that is.
void add_orders(const replay::Archive& archive, const std::string& instance, const Subject& subject,
                Tick since, std::vector<Traced>& all) {
  std::vector<Traced> orders =
      find_orders(archive, instance, {subject.id, subject.key},
                  std::max(since, ticks_before(subject.born, 1)), subject.tick);
  const Tick earliest = ticks_before(subject.arrived, 1);
  for (std::uint64_t reach = search_s * archive.tick_rate();
       subject.has_order && orders.empty() && since > std::max(archive.first_tick(), earliest);
       reach *= 2) {
    const Tick last = std::exchange(since, std::max(ticks_before(since, reach), earliest));
    orders = find_orders(archive, instance, {subject.id, subject.key}, since, last);
    orders.erase(orders.begin(), orders.end() - (orders.empty() ? 0 : 1));
  }
  put_before(orders, all);
  std::stable_sort(all.begin(), all.end(), [](const Traced& one, const Traced& other) {
    return one.decision.tick() < other.decision.tick();
  });
}

/// Adds the decisions at the anchors up to `since`.
void trace_anchors(replay::Playback& playback, const std::string& instance, const Subject& subject,
                   Tick since, std::vector<Traced>& all) {
  const replay::Archive& archive = playback.archive();
  for (const Tick anchor : subject.anchors) {
    // One that is born in a state first thinks at the next tick.
    const Tick after = ticks_before(anchor, 1);
    const Tick last = std::min(anchor + 1, since);
    if (after >= last) {
      continue;
    }
    if (archive.find(last) != nullptr && archive.unbroken_since(last) <= after) {
      put_before(trace(playback, instance, subject.id, after, last).decisions(), all);
    } else {
      note_lost(all, anchor, "began its present state or fight; the log does not hold this tick");
    }
    since = after;
  }
}

}  // namespace

std::optional<Tick> find_departure(const replay::Archive& archive, const Question& question) {
  const std::optional<Subject> departed = find_departed(archive, question);
  return departed ? std::optional(departed->tick) : std::nullopt;
}

void explain(replay::Playback& playback, const Question& question, v1::Explanation& out) {
  const replay::Archive& archive = playback.archive();
  const Subject subject = find_subject(playback, question, out);
  const Tick earliest = archive.unbroken_since(subject.tick);
  const std::uint64_t rate = archive.tick_rate();
  const std::uint64_t reach =
      std::max<std::uint64_t>(std::llround(question.seconds * static_cast<float>(rate)), 1);
  Tick since = std::max(ticks_before(subject.tick, reach), earliest);
  Tracer latest = trace(playback, question.instance, subject.id, since, subject.tick);
  std::vector<Traced> all = std::move(latest.decisions());

  since = trace_back(playback, question.instance, subject, since, all);
  trace_anchors(playback, question.instance, subject, since, all);
  add_orders(archive, question.instance, subject, since, all);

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
