#include "cluster/leases.hpp"

#include "replay/recorder.hpp"
#include "sim/rules.hpp"

namespace throng::cluster {
namespace {

constexpr int renewals_per_period = 5;
constexpr std::chrono::milliseconds reading_pause{100};

}  // namespace

Leases::Leases(const Site& site, v1::ClusterCharter charter, const v1::Worker& self,
               std::chrono::milliseconds period, net::ClusterBoard& board, Warn warn)
    : bucket_(site.bucket()),
      charter_(std::move(charter)),
      holder_(replay::new_timeline()),
      period_(period),
      board_(board),
      warn_(std::move(warn)) {
  own_.set_holder(holder_);
  *own_.mutable_worker() = self;
  own_.set_period_ms(static_cast<std::uint32_t>(period.count()));
  own_.set_rules_version(sim::rules_version);
  board_.set_map(roll_.map(charter_));
  thread_ = std::jthread([this](const std::stop_token& stop) { keep(stop); });
}

Leases::~Leases() {
  thread_ = {};
  try {
    release();
    bucket_.append(standby_key(holder_), "");
  } catch (const std::exception&) {
    return;  // They lapse.
  }
}

void Leases::look(FunctionRef<void(const Roll&)> visit) const {
  const std::scoped_lock lock(mutex_);
  if (has_read_) {
    visit(roll_);
  }
}

std::optional<std::uint64_t> Leases::write(const std::string& key, const v1::Lease& lease,
                                           After after) {
  const std::string bytes = lease.SerializeAsString();
  const std::optional<std::uint64_t> revision = bucket_.append(key, bytes, after);
  if (revision) {
    const std::scoped_lock lock(mutex_);
    roll_.note({*revision, key, bytes}, Clock::now());
    board_.set_map(roll_.map(charter_));
  }
  return revision;
}

bool Leases::write_zone(const v1::Lease& lease) {
  for (;;) {
    if (const auto revision = write(zone_key(zone_), lease, {After::Scope::subject, revision_})) {
      revision_ = *revision;
      return true;
    }
    // A write of its own that got no answer may be what is in the way.
    const std::optional<Message> standing = bucket_.last(zone_key(zone_));
    v1::Lease theirs;
    if (!standing || !theirs.ParseFromString(standing->bytes) || theirs.holder() != holder_) {
      return false;
    }
    if (std::exchange(revision_, standing->sequence) == standing->sequence) {
      throw Unreachable("NATS has yet to show a write to the lease");
    }
  }
}

bool Leases::claim(const std::string& zone, std::uint64_t revision) {
  const std::scoped_lock lock(writing_);
  zone_ = zone;
  revision_ = revision;
  is_lost_ = false;
  std::unique_lock own(mutex_);
  own_.clear_content_key();
  own_.clear_tick();
  own_.clear_follows();
  const v1::Lease lease = own_;
  own.unlock();
  bool is_claimed = false;
  try {
    is_claimed = write_zone(lease);
    if (is_claimed) {
      write(standby_key(holder_), {}, {});
    }
  } catch (const Unreachable& failure) {
    warn_(failure.what());
  }
  zone_ = is_claimed ? zone : "";
  return is_claimed;
}

void Leases::release() {
  const std::scoped_lock lock(writing_);
  try {
    if (!zone_.empty()) {
      write_zone({});
    }
  } catch (const Unreachable& failure) {
    warn_(std::string("the lease is left to lapse: ") + failure.what());
  }
  zone_.clear();
}

void Leases::report_leading(std::uint64_t content_key, Tick tick) {
  const std::scoped_lock lock(mutex_);
  has_news_ |= own_.content_key() != content_key;
  own_.set_content_key(content_key);
  own_.set_tick(raw(tick));
}

void Leases::report_following(const std::map<std::string, Tick>& zones) {
  const std::scoped_lock lock(mutex_);
  own_.clear_follows();
  for (const auto& [zone, tick] : zones) {
    (*own_.mutable_follows())[zone] = raw(tick);
  }
}

void Leases::renew() {
  const std::scoped_lock lock(writing_);
  std::unique_lock own(mutex_);
  const v1::Lease lease = own_;
  own.unlock();
  if (zone_.empty()) {
    write(standby_key(holder_), lease, {});
  } else if (!write_zone(lease)) {
    zone_.clear();
    is_lost_ = true;
  }
}

void Leases::read() {
  const Clock::time_point began = Clock::now();
  while (const std::optional<Message> message = bucket_.next(read_up_to_ + 1)) {
    read_up_to_ = message->sequence;
    const std::scoped_lock lock(mutex_);
    roll_.note(*message, Clock::now());
  }
  std::unique_lock lock(mutex_);
  const std::vector<std::string> gone = roll_.judge(began);
  has_read_ = true;
  board_.set_map(roll_.map(charter_));
  board_.standbys = roll_.standbys().size();
  lock.unlock();
  for (const std::string& key : gone) {
    bucket_.drop(key);
  }
}

void Leases::keep(const std::stop_token& stop) {
  Clock::time_point renewed;
  Clock::time_point looked = Clock::now();
  do {
    try {
      std::unique_lock lock(mutex_);
      // It has been frozen or starved.
      if (Clock::now() - looked > period_ / 2) {
        roll_.note_blindness(Clock::now());
      }
      const bool is_due = std::exchange(has_news_, false) ||
                          Clock::now() - renewed >= period_ / renewals_per_period;
      lock.unlock();
      if (is_due && !board_.hangs()) {
        const Clock::time_point began = Clock::now();
        renew();
        renewed = began;
      }
      read();
      board_.is_reachable = 1;
    } catch (const Unreachable& failure) {
      if (board_.is_reachable.exchange(0) != 0) {
        warn_(failure.what());
      }
      const std::scoped_lock lock(mutex_);
      roll_.note_blindness(Clock::now());
      has_news_ = true;
    }
    looked = Clock::now();
  } while (rest(stop, std::min(reading_pause, period_ / 10)));
}

}  // namespace throng::cluster
