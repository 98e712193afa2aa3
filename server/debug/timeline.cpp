#include "debug/timeline.hpp"

#include <algorithm>

#include "throng/v1/debug.pb.h"

namespace throng::debug {
namespace {

constexpr std::uint32_t usual_spans = 512;
constexpr std::uint32_t max_spans = 4096;
/// The oldest are forgotten past this.
constexpr std::size_t max_entries = std::size_t{1} << 22U;

void list_stretches(const replay::Archive& archive, v1::LogOverview& out) {
  for (const replay::LogReader& log : archive.stretches()) {
    const replay::LogSummary& summary = log.summary();
    if (out.stretches().empty() ||
        out.stretches().rbegin()->last_tick() != raw(summary.first_tick)) {
      out.add_stretches()->set_first_tick(raw(summary.first_tick));
    }
    out.mutable_stretches()->rbegin()->set_last_tick(raw(summary.last_tick));
  }
}

void list_times(const replay::Archive& archive, Tick from, Tick to, std::uint64_t width,
                v1::LogOverview& out) {
  const auto add = [&](Tick tick) {
    v1::TimeOfDay& time = *out.add_times();
    time.set_tick(raw(tick));
    time.set_unix_ms(archive.unix_ms_of(tick));
  };
  add(from);
  for (const replay::LogReader& log : archive.stretches()) {
    for (const replay::TimeMark& mark : log.file().times()) {
      // A file's first tick was made in the file before it.
      const Tick tick = mark.tick + (&mark == log.file().times().data() ? 1 : 0);
      if (raw(tick) >= out.times().rbegin()->tick() + width && tick <= to) {
        add(tick);
      }
    }
  }
}

}  // namespace

bool is_notable(EventKind kind) {
  constexpr std::array notable{EventKind::died,       EventKind::order_failed, EventKind::stuck,
                               EventKind::emitted,    EventKind::reloaded,     EventKind::engaged,
                               EventKind::evade_began};
  return std::find(notable.begin(), notable.end(), kind) != notable.end();
}

void Timeline::read_on(const replay::Archive& archive) {
  archive.read(read_, archive.last_tick(), [&](const replay::LoggedTick& logged) {
    for (const replay::WorldEvents& world : replay::decode_events(logged.outcome)) {
      const std::uint32_t instance =
          instances_.try_emplace(world.instance, static_cast<std::uint32_t>(instances_.size()))
              .first->second;
      for (const Event& event : world.events) {
        if (is_notable(event.kind)) {
          entries_.push_back({logged.tick, event.entity, instance, event.kind});
        }
      }
    }
    read_ = logged.tick;
    while (entries_.size() > max_entries) {
      entries_.pop_front();
    }
  });
}

void Timeline::answer(const replay::Archive& archive, const std::string& instance,
                      const v1::OverviewQuery& query, v1::LogOverview& out) {
  read_on(archive);
  list_stretches(archive, out);
  const Tick from = std::clamp(Tick{query.from()}, archive.first_tick(), archive.last_tick());
  const Tick to = query.has_to() ? std::clamp(Tick{query.to()}, from, archive.last_tick())
                                 : archive.last_tick();
  const std::uint64_t width =
      (to - from) / (query.spans() == 0 ? usual_spans : std::min(query.spans(), max_spans)) + 1;
  list_times(archive, from, to, width, out);

  const auto wanted = instances_.find(instance);
  std::map<std::pair<std::uint64_t, EventKind>, v1::Mark*> marks;
  for (auto entry = std::partition_point(entries_.begin(), entries_.end(),
                                         [&](const Entry& each) { return each.tick < from; });
       wanted != instances_.end() && entry != entries_.end() && entry->tick <= to; ++entry) {
    if (entry->instance != wanted->second || (query.id() != 0 && raw(entry->id) != query.id())) {
      continue;
    }
    v1::Mark*& mark = marks[{(entry->tick - from) / width, entry->kind}];
    if (mark == nullptr) {
      mark = out.add_marks();
      mark->set_tick(raw(entry->tick));
      mark->set_id(raw(entry->id));
      mark->set_kind(static_cast<v1::EventKind>(raw(entry->kind) + 1));
    }
    mark->set_count(mark->count() + 1);
  }
}

}  // namespace throng::debug
