#include "net/request_desk.hpp"

#include "content/files.hpp"

namespace throng::net {

RequestDesk::RequestDesk(Answer answer)
    : answer_(std::move(answer)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void RequestDesk::ask(PeerId peer, std::uint64_t request_id, Job job) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back({peer, request_id, std::move(job)});
  came_.notify_one();
}

void RequestDesk::forget(PeerId peer) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(waiting_, [&](const Asked& asked) { return asked.peer == peer; });
  if (serving_ == peer) {
    serving_.reset();
  }
}

void RequestDesk::work(const std::stop_token& stop) {
  const auto is_wanted = [&] {
    const std::scoped_lock lock(mutex_);
    return serving_ && !stop.stop_requested();
  };
  std::unique_lock lock(mutex_);
  while (came_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    const Asked asked = std::move(waiting_.front());
    waiting_.pop_front();
    serving_ = asked.peer;
    lock.unlock();
    v1::Reply reply;
    try {
      asked.job(reply, is_wanted);
    } catch (const std::exception& error) {
      reply.clear_answer();
      reply.set_refusal(content::as_utf8(error.what()));
    }
    reply.set_id(asked.request_id);
    answer_(asked.peer, std::move(reply));
    lock.lock();
  }
}

}  // namespace throng::net
