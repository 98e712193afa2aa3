#include "cluster/post.hpp"

#include <fmt/core.h>

#include "core/hash.hpp"
#include "replay/payloads.hpp"
#include "replay/records.hpp"

namespace throng::cluster {
namespace {

constexpr std::chrono::milliseconds collection_pause{10};
constexpr std::chrono::seconds tidying_period{5};
/// No more are read until a tick has taken them.
constexpr std::size_t most_ready = 256;

}  // namespace

Postbox::Postbox(const Site& site, Warn warn)
    : site_(site),
      complaints_("post a letter", std::move(warn)),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Postbox::add(Tick tick, std::deque<sim::BorderLetter> letters) {
  const std::scoped_lock lock(mutex_);
  last_tick_ = tick;
  std::move(letters.begin(), letters.end(), std::back_inserter(letters_));
  added_.notify_one();
}

Tick Postbox::posted() const {
  const std::scoped_lock lock(mutex_);
  return letters_.empty() ? last_tick_ : Tick{raw(letters_.front().tick) - 1};
}

std::size_t Postbox::waiting() const {
  const std::scoped_lock lock(mutex_);
  return letters_.size();
}

void Postbox::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (added_.wait(lock, stop, [&] { return !letters_.empty(); }) && !stop.stop_requested()) {
    // Adding to a deque moves nothing that is in it.
    const sim::BorderLetter& letter = letters_.front();
    lock.unlock();
    try {
      post(letter);
      complaints_.note_success();
      lock.lock();
      letters_.pop_front();
    } catch (const std::runtime_error& failure) {
      complaints_.note_failure(failure);
      rest(stop, retry_pause);
      lock.lock();
    }
  }
}

void Postbox::post(const sim::BorderLetter& letter) {
  const Stream mail = site_.mail(letter.to);
  if (!created_.contains(letter.to)) {
    site_.create(mail);
    created_.insert(letter.to);
  }
  const std::string bytes = replay::encode_tick_record(replay::RecordKind::inputs, letter.tick,
                                                       replay::encode_inputs({{{letter}}}));
  v1::LetterPart part;
  part.set_from(letter.from);
  part.set_number(letter.number);
  part.set_check(hash_bytes(bytes));
  part.set_parts(static_cast<std::uint32_t>((bytes.size() + piece_bytes - 1) / piece_bytes));
  for (std::uint32_t place = 0; place < part.parts(); ++place) {
    part.set_place(place);
    part.set_piece(bytes.substr(place * piece_bytes, piece_bytes));
    mail.append(letter.from, part.SerializeAsString());
  }
}

Mailbox::Mailbox(const Site& site, std::string zone, std::map<std::string, std::uint64_t> received,
                 Warn warn)
    : site_(site),
      zone_(std::move(zone)),
      warn_(std::move(warn)),
      received_(std::move(received)),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

std::vector<sim::BorderLetter> Mailbox::take() {
  const std::scoped_lock lock(mutex_);
  needed_after_taken_ = needed_after_ready_;
  return std::exchange(ready_, {});
}

void Mailbox::note_logged() {
  const std::scoped_lock lock(mutex_);
  needed_ = needed_after_taken_;
}

sim::BorderLetter Mailbox::open(const v1::LetterPart& part, std::string_view bytes) const {
  const std::optional<replay::Payload> payload = replay::take_payload(bytes);
  std::optional<replay::TickInputs> inputs =
      payload ? replay::decode_inputs(payload->bytes) : std::nullopt;
  auto* letter = inputs && inputs->commands.size() == 1
                     ? std::get_if<sim::BorderLetter>(&inputs->commands[0].action)
                     : nullptr;
  if (letter != nullptr && letter->from == part.from() && letter->to == zone_ &&
      letter->number == part.number()) {
    return std::move(*letter);
  }
  warn_(fmt::format("letter {} from '{}' is damaged, and is taken as empty", part.number(),
                    part.from()));
  return {part.from(), zone_, part.number()};
}

void Mailbox::sort(const Message& message) {
  v1::LetterPart part;
  const auto last =
      part.ParseFromString(message.bytes) ? received_.find(part.from()) : received_.end();
  std::optional<sim::BorderLetter> letter;
  if (last != received_.end() && part.number() == last->second + 1) {
    Draft& draft =
        drafts_.try_emplace({part.from(), part.check()}, Draft{message.sequence}).first->second;
    if (part.place() == draft.parts) {
      draft.bytes += part.piece();
      ++draft.parts;
    }
    if (draft.parts >= part.parts()) {
      letter = open(part, draft.bytes);
      ++last->second;
      std::erase_if(drafts_, [&](const auto& entry) { return entry.first.first == part.from(); });
    }
  } else if (last != received_.end() && part.number() == last->second + 2 && part.place() == 0) {
    warn_(fmt::format("letter {} from '{}' is missing from NATS, and no later one can be taken",
                      last->second + 1, part.from()));
  }
  read_up_to_ = message.sequence;
  const std::scoped_lock lock(mutex_);
  needed_after_ready_ = read_up_to_ + 1;
  for (const auto& [key, draft] : drafts_) {
    needed_after_ready_ = std::min(needed_after_ready_, draft.sequence);
  }
  if (letter) {
    ready_.push_back(std::move(*letter));
  }
}

void Mailbox::work(const std::stop_token& stop) {
  const Stream mail = site_.mail(zone_);
  Complaints complaints("collect letters", warn_);
  bool is_created = false;
  std::uint64_t dropped = 0;
  Clock::time_point tidied = Clock::now();
  for (Clock::duration pause{};
       pause == Clock::duration() ? !stop.stop_requested() : rest(stop, pause);) {
    std::unique_lock lock(mutex_);
    const auto [has_room, needed] = std::pair(ready_.size() < most_ready, needed_);
    lock.unlock();
    try {
      if (!is_created) {
        site_.create(mail);
        is_created = true;
      }
      const std::optional<Message> message = has_room ? mail.next(read_up_to_ + 1) : std::nullopt;
      pause = message ? Clock::duration() : collection_pause;
      if (message) {
        sort(*message);
      } else if (needed > dropped && Clock::now() - tidied > tidying_period) {
        tidied = Clock::now();
        mail.drop_before(needed);
        dropped = needed;
      }
      complaints.note_success();
    } catch (const std::runtime_error& failure) {
      complaints.note_failure(failure);
      pause = retry_pause;
    }
  }
}

}  // namespace throng::cluster
