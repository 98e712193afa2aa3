#include "throng/client.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <random>
#include <set>
#include <thread>

namespace throng::client {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr std::uint32_t protocol_version = 1;
/// Those of protocol 1, as a batch may be queued before any server has stated them.
constexpr std::size_t max_batch_bytes = (std::size_t{1} << 20U) - 16;
constexpr std::size_t max_batch_commands = 16384;

constexpr milliseconds first_pause{50};
constexpr milliseconds longest_pause{2000};
constexpr milliseconds confirmation_period{500};
/// One poll takes no more, so that a flood cannot keep the caller from its own work.
constexpr int most_messages = 4096;

}  // namespace

class Client::Session {
 public:
  Session(Client& client, Options options) : client_(client), options_(std::move(options)) {}

  void send(std::vector<v1::Command> commands, OnAcknowledgement then) {
    Batch batch{{}, std::move(then)};
    batch.message.mutable_batch()->mutable_commands()->Reserve(static_cast<int>(commands.size()));
    for (v1::Command& command : commands) {
      *batch.message.mutable_batch()->add_commands() = std::move(command);
    }
    if (commands.size() > max_batch_commands || batch.message.ByteSizeLong() > max_batch_bytes) {
      throw std::length_error("a batch of " + std::to_string(commands.size()) + " commands in " +
                              std::to_string(batch.message.ByteSizeLong()) +
                              " bytes is over the limit of 16384 commands or 1 MiB; split it");
    }
    if (batches.size() >= options_.max_unacknowledged) {
      throw std::length_error("too many batches await their acknowledgement");
    }
    batches.push_back(std::move(batch));
    ++queued_;
    send_queued();
  }

  void request(v1::Request request, OnReply then) {
    if (questions.size() >= options_.max_unacknowledged) {
      throw std::length_error("too many requests await their reply");
    }
    request.set_id(++last_request_);
    Question& question = questions[last_request_];
    *question.message.mutable_request() = std::move(request);
    question.then = std::move(then);
    question.after_batches = queued_;
    send_queued();
  }

  void subscribe(const v1::Subscribe& subscription) {
    v1::ClientMessage& message = subscriptions_[subscription.instance()];
    *message.mutable_subscribe() = subscription;
    send_if_welcome(message);
    if (!wants_snapshots(subscription.instance())) {
      mirrors[subscription.instance()] = {};
      unsynchronised_.insert(subscription.instance());
      if (!subscription.stats() && subscription.layers().empty()) {
        subscriptions_.erase(subscription.instance());
      }
    }
  }

  void listen(const v1::Listen& wish) {
    wish_ = wish;
    send_listen();
  }

  void confirm(std::uint64_t event, std::uint64_t timeline) {
    if (timeline == timeline_ || !welcome) {
      confirmed_event_ = event;
      confirmed_timeline_ = timeline;
      owes_confirmation_ = true;
    }
  }

  void poll(milliseconds limit) {
    if (failure_) {
      throw Error(*failure_);
    }
    if (!connection && Clock::now() < retry_at_) {
      std::this_thread::sleep_until(std::min(retry_at_, Clock::now() + limit));
      return;
    }
    try {
      exchange(limit);
    } catch (const Error& error) {
      lose(error);
    } catch (...) {
      abandon();
      throw;
    }
  }

  void flush() {
    if (welcome) {
      connection->flush();
    }
  }

  void abandon() {
    if (options_.name.empty() && sent_ > 0) {
      failure_ =
          Error("a client with no name cannot learn how its batches went on another connection");
    }
    drop();
  }

  void drop() {
    connection.reset();
    welcome.reset();
    listens_unanswered_ = 0;
    for (auto entry = questions.begin(); entry != questions.end() && entry->second.is_sent;
         entry = questions.begin()) {
      v1::Reply reply;
      reply.set_id(entry->first);
      reply.set_refusal("the connection was lost before the reply");
      take(reply);
    }
  }

  void say_farewell() {
    try {
      send_confirmation();
      flush();
    } catch (const Error&) {
      // The server then goes by the confirmation before this one.
    }
  }

  struct Batch {
    /// Its number is 0 until the first welcome says where to count from.
    v1::ClientMessage message;
    OnAcknowledgement then;
  };

  struct Question {
    v1::ClientMessage message;
    OnReply then;
    /// How many batches were ever queued before it.
    std::uint64_t after_batches = 0;
    bool is_sent = false;
  };

  std::optional<Connection> connection;
  std::optional<v1::Welcome> welcome;
  /// Those with no acknowledgement, in their order.
  std::deque<Batch> batches;
  std::map<std::uint64_t, Question> questions;
  std::map<std::string, Mirror> mirrors;
  std::optional<std::uint64_t> last_event;

 private:
  void exchange(milliseconds limit) {
    if (!connection) {
      connect();
    }
    keep_alive();
    connection->flush();
    if (take_messages() == 0 && limit > milliseconds() && connection) {
      connection->wait(std::min(limit, confirmation_period));
      take_messages();
    }
    if (connection && Clock::now() - heard_at_ > options_.patience && has_pinged_ &&
        Clock::now() - pinged_at_ > options_.patience / 2) {
      throw Error(options_.address + " has stopped answering", true);
    }
  }

  void connect() {
    connection.emplace(Endpoint{options_.address, options_.tls, options_.ca_file}, failures_++);
    heard_at_ = Clock::now();
    has_pinged_ = false;
    v1::ClientMessage message;
    v1::Hello& hello = *message.mutable_hello();
    hello.set_protocol_version(protocol_version);
    hello.set_name(options_.name);
    hello.set_token(options_.token);
    hello.set_role(options_.role);
    hello.set_session(session_);
    if (acknowledged_) {
      hello.set_acknowledged(*acknowledged_);
    }
    connection->send(message);
  }

  void keep_alive() {
    const Clock::time_point now = Clock::now();
    if (!has_pinged_ && now - heard_at_ > options_.patience / 2) {
      v1::ClientMessage message;
      message.mutable_ping();
      send_if_welcome(message);
      has_pinged_ = true;
      pinged_at_ = now;
    }
    if (now - confirmed_at_ >= confirmation_period) {
      send_confirmation();
    }
  }

  void send_confirmation() {
    if (welcome && std::exchange(owes_confirmation_, false) && is_remembered()) {
      v1::ClientMessage message;
      message.mutable_confirm()->set_batch(*acknowledged_);
      message.mutable_confirm()->set_event(confirmed_timeline_ == timeline_ ? confirmed_event_ : 0);
      connection->send(message);
      confirmed_at_ = Clock::now();
    }
  }

  bool wants_snapshots(const std::string& instance) const {
    const auto found = subscriptions_.find(instance);
    const v1::Subscribe& wanted = found != subscriptions_.end() ? found->second.subscribe()
                                                                : v1::Subscribe::default_instance();
    return wanted.everything() || !wanted.areas().empty() || !wanted.around().empty();
  }

  bool is_remembered() const {
    return !options_.name.empty() && welcome->role() != v1::ROLE_OBSERVER;
  }

  int take_messages() {
    int count = 0;
    for (; connection && count < most_messages; ++count) {
      // Most messages fit this, and so are read with no allocation.
      alignas(std::max_align_t) std::array<char, 32768> block;
      google::protobuf::Arena arena(block.data(), block.size());
      auto& message = *google::protobuf::Arena::CreateMessage<v1::ServerMessage>(&arena);
      if (!connection->receive(message)) {
        break;
      }
      heard_at_ = Clock::now();
      has_pinged_ = false;
      take(message);
    }
    return count;
  }

  void lose(const Error& error) {
    const bool is_in_doubt = options_.name.empty() && sent_ > 0;
    if (!error.may_pass() || !options_.reconnects) {
      failure_ = error;
    } else if (is_in_doubt) {
      failure_ = Error(std::string(error.what()) +
                       "; a client with no name cannot learn how its batches went");
    }
    drop();
    if (failure_) {
      throw Error(*failure_);
    }
    // Many clients that lose one server do not all come back at the same moment.
    retry_at_ = Clock::now() + pause_ / 2 + pause_ * static_cast<int>(random_() % 512) / 1024;
    pause_ = std::min(2 * pause_, longest_pause);
    if (client_.on_disconnect) {
      client_.on_disconnect(error);
    }
  }

  void send_if_welcome(const v1::ClientMessage& message) {
    if (welcome) {
      connection->send(message);
    }
  }

  void send_listen() {
    if (!wish_ || !welcome) {
      return;
    }
    v1::ClientMessage message;
    *message.mutable_listen() = *wish_;
    if (last_event) {
      message.mutable_listen()->set_after(*last_event);
      message.mutable_listen()->set_timeline(event_timeline_);
    }
    connection->send(message);
    ++listens_unanswered_;
  }

  /// Batches and requests go in the order in which they were queued, as a step must follow its
  /// batch.
  void send_queued() {
    if (!welcome || (wish_ && !wish_->has_after() && !last_event)) {
      return;
    }
    const auto send_batches = [&](std::uint64_t until) {
      for (; sent_ < batches.size() && queued_ - batches.size() + sent_ < until; ++sent_) {
        v1::CommandBatch& batch = *batches[sent_].message.mutable_batch();
        if (batch.number() == 0) {
          batch.set_number(++last_number_);
        }
        connection->send(batches[sent_].message);
      }
    };
    for (auto entry = questions.upper_bound(last_request_sent_); entry != questions.end();
         ++entry) {
      send_batches(entry->second.after_batches);
      connection->send(entry->second.message);
      entry->second.is_sent = true;
      last_request_sent_ = entry->first;
    }
    send_batches(queued_);
  }

  void take(const v1::ServerMessage& message) {
    if (client_.on_message) {
      client_.on_message(message);
    }
    if (!connection) {
      return;
    }
    if (!welcome && !message.has_welcome() && !message.has_refusal()) {
      throw Error(options_.address + " does not speak Throng's protocol; check the port");
    }
    switch (message.body_case()) {
      case v1::ServerMessage::kWelcome:
        return take(message.welcome());
      case v1::ServerMessage::kRefusal:
        throw Error(options_.address + " closed the connection: " + message.refusal().reason(),
                    message.refusal().retry(), message.refusal().code());
      case v1::ServerMessage::kAcknowledgement:
        return take(message.acknowledgement());
      case v1::ServerMessage::kListening:
        return take(message.listening());
      case v1::ServerMessage::kEvents:
        return take(message.events());
      case v1::ServerMessage::kReply:
        return take(message.reply());
      case v1::ServerMessage::kInstance:
        return mirrors[message.instance().instance()].describe(message.instance(),
                                                               welcome->tick_rate());
      case v1::ServerMessage::kSnapshot:
        return take(message.snapshot());
      default:
        return;
    }
  }

  void take(const v1::Welcome& greeting) {
    welcome = greeting;
    --failures_;
    pause_ = first_pause;
    // The last may have been lost with its connection.
    owes_confirmation_ = confirmed_event_ > 0;
    timeline_ = greeting.timeline();
    acknowledged_ = acknowledged_.value_or(greeting.last_batch());
    last_number_ = std::max(last_number_, greeting.last_batch());
    // The server has those up to its last, and will acknowledge them.
    sent_ = std::count_if(batches.begin(), batches.end(), [&](const Batch& each) {
      const std::uint64_t number = each.message.batch().number();
      return number > 0 && number <= greeting.last_batch();
    });
    send_listen();
    for (const auto& [instance, message] : subscriptions_) {
      connection->send(message);
    }
    send_queued();
    if (client_.on_connect) {
      client_.on_connect(greeting);
    }
  }

  void take(const v1::Acknowledgement& answer) {
    // One for a later batch means that the server has forgotten how those before it went.
    while (sent_ > 0 && batches.front().message.batch().number() <= answer.number()) {
      const Batch batch = std::move(batches.front());
      batches.pop_front();
      --sent_;
      acknowledged_ = batch.message.batch().number();
      owes_confirmation_ = true;
      v1::Acknowledgement forgotten;
      forgotten.set_number(*acknowledged_);
      forgotten.set_repeated(true);
      if (batch.then) {
        batch.then(*acknowledged_ == answer.number() ? answer : forgotten);
      }
    }
  }

  void take(const v1::Listening& answer) {
    if (--listens_unanswered_ > 0) {
      return;
    }
    last_event = answer.after();
    event_timeline_ = timeline_;
    if (options_.confirms_events) {
      confirm(answer.after(), timeline_);
    }
    send_queued();
    if (answer.resynchronised() && client_.on_resynchronise) {
      client_.on_resynchronise();
    }
  }

  void take(const v1::TickEvents& events) {
    std::uint64_t number = events.first();
    // Those that were on their way when a new Listen was sent come again after its answer.
    for (auto event = events.events().begin();
         event != events.events().end() && listens_unanswered_ == 0 && connection;
         ++event, ++number) {
      last_event = number;
      try {
        if (client_.on_event) {
          client_.on_event({number, event_timeline_, events.tick(), events.instance(), *event});
        }
      } catch (...) {
        last_event = number - 1;
        throw;
      }
      if (options_.confirms_events) {
        confirm(number, event_timeline_);
      }
    }
  }

  void take(const v1::Reply& reply) {
    if (const auto question = questions.extract(reply.id()); question && question.mapped().then) {
      question.mapped().then(reply);
    }
  }

  void take(const v1::Snapshot& snapshot) {
    if (snapshot.full() && wants_snapshots(snapshot.instance())) {
      unsynchronised_.erase(snapshot.instance());
    }
    if (unsynchronised_.contains(snapshot.instance())) {
      return;
    }
    Mirror& mirror = mirrors[snapshot.instance()];
    mirror.apply(snapshot);
    if (client_.on_snapshot) {
      client_.on_snapshot(snapshot, mirror);
    }
  }

  Client& client_;
  Options options_;
  std::mt19937_64 random_{std::uint64_t{std::random_device()()} << 32U | std::random_device()()};
  std::uint64_t session_ = random_() | 1U;
  std::optional<Error> failure_;

  Clock::time_point retry_at_;
  /// Connections that were never welcomed, this one among them until it is.
  unsigned failures_ = 0;
  milliseconds pause_ = first_pause;
  Clock::time_point heard_at_;
  Clock::time_point pinged_at_;
  bool has_pinged_ = false;

  std::uint64_t timeline_ = 0;
  /// How many batches were ever queued, and how many of `batches` this connection has.
  std::uint64_t queued_ = 0;
  std::size_t sent_ = 0;
  std::uint64_t last_number_ = 0;
  std::optional<std::uint64_t> acknowledged_;
  std::uint64_t last_request_ = 0;
  std::uint64_t last_request_sent_ = 0;

  std::map<std::string, v1::ClientMessage> subscriptions_;
  /// Instances whose mirrors were emptied, and for which older snapshots may still be on their way.
  std::set<std::string> unsynchronised_;
  std::optional<v1::Listen> wish_;
  int listens_unanswered_ = 0;
  std::uint64_t event_timeline_ = 0;
  std::uint64_t confirmed_event_ = 0;
  std::uint64_t confirmed_timeline_ = 0;
  bool owes_confirmation_ = false;
  Clock::time_point confirmed_at_;
};

Client::Client(Options options) : session_(std::make_unique<Session>(*this, std::move(options))) {}

Client::~Client() {
  session_->say_farewell();
}

void Client::send(std::vector<v1::Command> commands, OnAcknowledgement then) {
  session_->send(std::move(commands), std::move(then));
}

void Client::request(v1::Request request, OnReply then) {
  session_->request(std::move(request), std::move(then));
}

void Client::subscribe(const v1::Subscribe& subscription) {
  session_->subscribe(subscription);
}

void Client::listen(const v1::Listen& wish) {
  session_->listen(wish);
}

void Client::confirm(std::uint64_t event, std::uint64_t timeline) {
  session_->confirm(event, timeline);
}

void Client::poll(milliseconds limit) {
  session_->poll(limit);
}

void Client::flush() {
  session_->flush();
}

void Client::poll_for(milliseconds time) {
  const Clock::time_point end = Clock::now() + time;
  do {
    poll(std::chrono::ceil<milliseconds>(end - Clock::now()));
  } while (Clock::now() < end);
}

bool Client::settle(milliseconds limit) {
  const Clock::time_point end = Clock::now() + limit;
  const auto is_settled = [&] { return session_->batches.empty() && session_->questions.empty(); };
  while (!is_settled() && Clock::now() < end) {
    poll(std::chrono::ceil<milliseconds>(end - Clock::now()));
  }
  return is_settled();
}

void Client::reconnect() {
  session_->abandon();
}

const v1::Welcome* Client::welcome() const {
  return session_->welcome ? &*session_->welcome : nullptr;
}

const Mirror& Client::mirror(const std::string& instance) {
  return session_->mirrors[instance];
}

std::optional<std::uint64_t> Client::last_event() const {
  return session_->last_event;
}

std::size_t Client::unacknowledged() const {
  return session_->batches.size();
}

const Connection* Client::connection() const {
  return session_->connection ? &*session_->connection : nullptr;
}

}  // namespace throng::client
