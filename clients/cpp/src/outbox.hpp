/// The batches and requests that have no answer yet, from one connection to the next.
#pragma once

#include <algorithm>
#include <deque>
#include <map>

#include "throng/client.hpp"

namespace throng::client {

class Outbox {
 public:
  explicit Outbox(std::size_t capacity) : capacity_(capacity) {}

  void add(std::vector<v1::Command> commands, Client::OnAcknowledgement then) {
    Batch batch{{}, std::move(then)};
    v1::CommandBatch& body = *batch.message.mutable_batch();
    for (v1::Command& command : commands) {
      *body.add_commands() = std::move(command);
    }
    if (commands.size() > max_commands || body.ByteSizeLong() > max_bytes) {
      throw std::length_error("a batch of " + std::to_string(commands.size()) + " commands in " +
                              std::to_string(body.ByteSizeLong()) +
                              " bytes is over the limit of 16384 commands or 1 MiB; split it");
    }
    if (batches_.size() >= capacity_) {
      throw std::length_error("too many batches await their acknowledgement");
    }
    batches_.push_back(std::move(batch));
    ++added_;
  }

  void add(v1::Request request, Client::OnReply then) {
    if (questions_.size() >= capacity_) {
      throw std::length_error("too many requests await their reply");
    }
    request.set_id(++last_request_);
    Question& question = questions_[last_request_] = {{}, std::move(then), added_};
    *question.message.mutable_request() = std::move(request);
  }

  /// Goes on where the server says that this name left off.
  void resume(std::uint64_t last_batch) {
    acknowledged_ = acknowledged_.value_or(last_batch);
    last_number_ = std::max(last_number_, last_batch);
    // The server has those up to its last, and will acknowledge them.
    sent_ = std::count_if(batches_.begin(), batches_.end(), [&](const Batch& each) {
      return each.number() > 0 && each.number() <= last_batch;
    });
  }

  /// All go in the order in which they were added, as a step must follow its batch.
  void send_unsent(Connection& connection) {
    for (auto entry = questions_.upper_bound(last_request_sent_); entry != questions_.end();
         ++entry) {
      send_batches(connection, entry->second.after_batches);
      connection.send(entry->second.message);
      last_request_sent_ = entry->first;
    }
    send_batches(connection, added_);
  }

  void take(const v1::Acknowledgement& answer) {
    // One for a later batch means that the server has forgotten how those before it went.
    while (sent_ > 0 && batches_.front().number() <= answer.number()) {
      const Batch batch = std::move(batches_.front());
      batches_.pop_front();
      --sent_;
      acknowledged_ = batch.number();
      v1::Acknowledgement forgotten;
      forgotten.set_number(batch.number());
      forgotten.set_repeated(true);
      forgotten.set_forgotten(true);
      if (batch.then) {
        batch.then(batch.number() == answer.number() ? answer : forgotten);
      }
    }
  }

  void take(const v1::Reply& reply) {
    if (const auto question = questions_.extract(reply.id()); question && question.mapped().then) {
      question.mapped().then(reply);
    }
  }

  /// For a connection that has ended.
  void refuse_sent_requests() {
    while (!questions_.empty() && questions_.begin()->first <= last_request_sent_) {
      v1::Reply reply;
      reply.set_id(questions_.begin()->first);
      reply.set_refusal("the connection was lost before the reply");
      take(reply);
    }
  }

  /// Absent before the first welcome.
  std::optional<std::uint64_t> acknowledged() const { return acknowledged_; }
  std::size_t unacknowledged() const { return batches_.size(); }
  bool has_batch_under_way() const { return sent_ > 0; }
  bool is_empty() const { return batches_.empty() && questions_.empty(); }

 private:
  /// Those of protocol 1, as a batch may be added before any server has stated them. The bytes
  /// leave room for its number and its message's head.
  static constexpr std::size_t max_bytes = (std::size_t{1} << 20U) - 16;
  static constexpr std::size_t max_commands = 16384;

  struct Batch {
    v1::ClientMessage message;
    Client::OnAcknowledgement then;

    /// 0 until it is first sent.
    std::uint64_t number() const { return message.batch().number(); }
  };

  struct Question {
    v1::ClientMessage message;
    Client::OnReply then;
    /// How many batches were ever added before it.
    std::uint64_t after_batches = 0;
  };

  void send_batches(Connection& connection, std::uint64_t until) {
    for (; sent_ < batches_.size() && added_ - batches_.size() + sent_ < until; ++sent_) {
      if (batches_[sent_].number() == 0) {
        batches_[sent_].message.mutable_batch()->set_number(++last_number_);
      }
      connection.send(batches_[sent_].message);
    }
  }

  std::size_t capacity_;
  std::deque<Batch> batches_;
  /// How many batches were ever added, and how many of `batches_` the server has been given.
  std::uint64_t added_ = 0;
  std::size_t sent_ = 0;
  std::uint64_t last_number_ = 0;
  std::optional<std::uint64_t> acknowledged_;

  std::map<std::uint64_t, Question> questions_;
  std::uint64_t last_request_ = 0;
  std::uint64_t last_request_sent_ = 0;
};

}  // namespace throng::client
