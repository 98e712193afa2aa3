/// A thread that answers requests one at a time, so that a slow one holds up neither the tick nor a
/// snapshot.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "net/link.hpp"
#include "throng/v1/requests.pb.h"

namespace throng::net {

class RequestDesk {
 public:
  /// Both are called on the desk's thread. A job may throw an InputError or an EnvironmentError,
  /// which becomes a refusal; and should, once it is no longer `is_wanted`.
  using Answer = std::function<void(PeerId, v1::Reply)>;
  using Job = std::function<void(v1::Reply& reply, const std::function<bool()>& is_wanted)>;

  explicit RequestDesk(Answer answer);

  void ask(PeerId peer, std::uint64_t request_id, Job job);

  /// Drops the jobs of one who has left.
  void forget(PeerId peer);

 private:
  struct Asked {
    PeerId peer;
    std::uint64_t request_id;
    Job job;
  };

  void work(const std::stop_token& stop);

  Answer answer_;
  std::mutex mutex_;
  std::condition_variable_any came_;
  std::deque<Asked> waiting_;
  /// Whose job is being done, while that is wanted.
  std::optional<PeerId> serving_;
  std::jthread thread_;
};

}  // namespace throng::net
