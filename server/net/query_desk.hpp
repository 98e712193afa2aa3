/// Answers questions about the ground on a thread of its own, so that a long search holds up
/// neither the tick nor a snapshot. It reads only published views.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "net/link.hpp"
#include "sim/view.hpp"
#include "throng/v1/requests.pb.h"

namespace throng::net {

bool is_query(const v1::Request& request);

class QueryDesk {
 public:
  /// It is called on the desk's thread.
  using Answer = std::function<void(PeerId, v1::Reply)>;

  explicit QueryDesk(Answer answer);

  void ask(PeerId peer, const v1::Request& request, const sim::View& view, Tick tick);

 private:
  struct Query {
    PeerId peer;
    v1::Request request;
    Tick tick;
    std::shared_ptr<const sim::Content> content;
    std::shared_ptr<const nav::Atlas> atlas;
  };

  void work(const std::stop_token& stop);

  Answer answer_;
  std::mutex mutex_;
  std::condition_variable_any came_;
  std::deque<Query> queries_;
  std::jthread thread_;
};

}  // namespace throng::net
