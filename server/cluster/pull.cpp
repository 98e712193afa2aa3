#include "cluster/pull.hpp"

#include <fmt/core.h>

#include "cluster/zone_log.hpp"
#include "replay/data_folder.hpp"

namespace throng::cluster {
namespace {

/// A change of rules begins another file, as it does in a server's own folder.
class Scribe {
 public:
  explicit Scribe(const std::string& folder) : folder_(folder) {
    if (!replay::numbers_of_logs(folder).empty()) {
      throw InputError(folder + ": it holds logs already; name a new folder");
    }
  }

  void add_keyframe(const Notice& notice, std::string_view records) {
    const Tick tick{notice.place.tick()};
    if (!file_ || notice.header.rules_version != header_.rules_version ||
        notice.header.arithmetic_fingerprint != header_.arithmetic_fingerprint) {
      close();
      header_ = notice.header;
      file_.emplace(folder_.draft());
      append(replay::encode_preamble() + replay::encode_record(replay::RecordKind::header, tick,
                                                               notice.place.header(),
                                                               replay::Codec::none));
      append(records);
    } else if (tick > last_keyframe_) {
      replay::take_payload(records);
      append(records);
    }
    last_keyframe_ = tick;
  }

  void append(std::string_view records) {
    if (file_) {
      file_->append(records);
    }
  }

  void close() {
    if (file_) {
      file_->sync();
      folder_.admit(*file_);
      file_.reset();
    }
  }

 private:
  replay::DataFolder folder_;
  std::optional<replay::File> file_;
  replay::Header header_;
  Tick last_keyframe_{};
};

}  // namespace

void pull(const Site& site, const std::string& zone, const std::string& folder,
          const Patience& patience) {
  ZoneLog log(site, zone);
  const auto surely = [&](const auto& work) { return persist(work, patience); };
  const std::uint64_t end = surely([&] { return log.extent(); }).last;
  std::optional<Entry> next = end > 0 ? surely([&] { return log.next_notice(1); }) : std::nullopt;
  if (!next) {
    throw InputError(fmt::format("the zone '{}' has no log yet; start a worker for it", zone));
  }
  Scribe scribe(folder);
  log.seek_past(std::get<Notice>(next->body).place.after());
  for (;;) {
    while (next && std::get<Notice>(next->body).place.after() <= log.sequence()) {
      const Notice& notice = std::get<Notice>(next->body);
      const std::uint64_t from = next->sequence + 1;
      scribe.add_keyframe(notice, surely([&] { return log.fetch(notice); }));
      next = surely([&] { return log.next_notice(from); });
    }
    if (log.sequence() >= end) {
      return scribe.close();
    }
    const std::optional<Entry> entry = surely([&] { return log.next(); });
    if (const auto* tick = entry ? std::get_if<TickEntry>(&entry->body) : nullptr) {
      scribe.append(tick->records);
    } else if (!entry && log.sequence() < end) {
      patience(Unreachable("a replica of the log is behind"));
    }
  }
}

}  // namespace throng::cluster
