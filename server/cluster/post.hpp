/// Carries letters through each zone's stream of mail. One is posted only once its tick is in the
/// sender's log, and dropped only once it is in the receiver's. It may be posted twice, by a leader
/// and its heir, but always with one number, which the receiver goes by.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>
#include <thread>

#include "cluster/site.hpp"
#include "sim/border_commands.hpp"

namespace throng::cluster {

/// Posts in order, from a thread of its own.
class Postbox {
 public:
  Postbox(const Site& site, Warn warn);

  /// All that are left of the ticks up to this one.
  void add(Tick tick, std::deque<sim::BorderLetter> letters);
  /// All letters up to this tick have been posted.
  Tick posted() const;
  std::size_t waiting() const;

 private:
  void work(const std::stop_token& stop);
  void post(const sim::BorderLetter& letter);

  const Site& site_;
  Complaints complaints_;
  std::set<std::string> created_;
  mutable std::mutex mutex_;
  std::condition_variable_any added_;
  std::deque<sim::BorderLetter> letters_;
  Tick last_tick_{};
  std::jthread thread_;
};

/// Collects a zone's letters, each once and in its turn, from a thread of its own.
class Mailbox {
 public:
  /// `received` has the number of the last from each other zone.
  Mailbox(const Site& site, std::string zone, std::map<std::string, std::uint64_t> received,
          Warn warn);

  /// For the next tick.
  std::vector<sim::BorderLetter> take();
  /// That tick is in the log.
  void note_logged();

 private:
  struct Draft {
    /// Of its first part.
    std::uint64_t sequence = 0;
    std::uint32_t parts = 0;
    std::string bytes;
  };

  void work(const std::stop_token& stop);
  void sort(const Message& message);
  sim::BorderLetter open(const v1::LetterPart& part, std::string_view bytes) const;

  const Site& site_;
  std::string zone_;
  Warn warn_;
  /// These three are the thread's own.
  std::map<std::string, std::uint64_t> received_;
  /// By sender and check.
  std::map<std::pair<std::string, std::uint64_t>, Draft> drafts_;
  std::uint64_t read_up_to_ = 0;

  std::mutex mutex_;
  std::vector<sim::BorderLetter> ready_;
  /// No message before the first is needed once those that are ready have been logged; before the
  /// second, once those that were taken have; before the third, now.
  std::uint64_t needed_after_ready_ = 0;
  std::uint64_t needed_after_taken_ = 0;
  std::uint64_t needed_ = 0;
  std::jthread thread_;
};

}  // namespace throng::cluster
