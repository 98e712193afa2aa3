#include "throng/client.hpp"

#include <array>
#include <random>
#include <thread>

#include "connection.hpp"
#include "listener.hpp"
#include "outbox.hpp"
#include "subscriptions.hpp"
#include "wayfinder.hpp"

namespace throng::client {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr std::uint32_t protocol_version = 1;
constexpr milliseconds first_pause{50};
constexpr milliseconds longest_pause{2000};
/// With several workers to ask, a long pause would add much to a failover.
constexpr milliseconds longest_pause_in_cluster{250};
constexpr milliseconds confirmation_period{500};
/// One poll takes no more, so that a flood cannot keep the caller from its own work.
constexpr int most_messages = 4096;

}  // namespace

/// Keeps a connection up, and passes each message to the part that it is for.
class Client::Session {
 public:
  Session(Client& client, Options options)
      : outbox(options.max_unacknowledged),
        listener(options.confirms_events),
        client_(client),
        options_(std::move(options)),
        way_(options_) {}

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
      drop();
      throw;
    }
  }

  void send_unsent() {
    if (welcome && !listener.is_adrift()) {
      outbox.send_unsent(*connection);
    }
  }

  void send_confirmation() {
    if (!welcome || options_.name.empty() || welcome->role() == v1::ROLE_OBSERVER) {
      return;
    }
    const std::pair now{*outbox.acknowledged(), listener.confirmed(welcome->timeline())};
    if (std::exchange(confirmed_, now) != now) {
      v1::ClientMessage message;
      message.mutable_confirm()->set_batch(now.first);
      message.mutable_confirm()->set_event(now.second);
      connection->send(message);
      confirmed_at_ = Clock::now();
    }
  }

  void drop(const std::string& cause = "the connection was dropped") {
    if (!failure_ && options_.name.empty() && outbox.has_batch_under_way()) {
      failure_ = Error(cause + "; a client with no name cannot learn how its batches went");
    }
    connection.reset();
    welcome.reset();
    confirmed_ = {};
    listener.hang_up();
    outbox.refuse_sent_requests();
  }

  std::optional<Connection> connection;
  std::optional<v1::Welcome> welcome;
  Outbox outbox;
  Listener listener;
  Subscriptions subscriptions;

 private:
  void exchange(milliseconds limit) {
    subscriptions.sweep();
    if (!connection) {
      connect();
    }
    keep_alive();
    connection->flush();
    if (take_messages() == 0 && limit > milliseconds() && connection) {
      connection->wait(std::min(limit, confirmation_period));
      take_messages();
    }
    if (connection && pinged_at_ && Clock::now() - *pinged_at_ > options_.patience / 2) {
      throw Error(way_.address() + " has stopped answering", true);
    }
  }

  void connect() {
    connection.emplace(Endpoint{way_.address(), options_.tls, options_.ca_file}, failures_++);
    note_sign_of_life();
    v1::ClientMessage message;
    v1::Hello& hello = *message.mutable_hello();
    hello.set_protocol_version(protocol_version);
    hello.set_name(options_.name);
    hello.set_token(options_.token);
    hello.set_role(options_.role);
    hello.set_session(session_);
    hello.set_zone(way_.zone());
    if (const std::optional<std::uint64_t> acknowledged = outbox.acknowledged()) {
      hello.set_acknowledged(*acknowledged);
    }
    connection->send(message);
  }

  void note_sign_of_life() {
    heard_at_ = Clock::now();
    pinged_at_.reset();
  }

  void keep_alive() {
    const Clock::time_point now = Clock::now();
    if (!pinged_at_ && now - heard_at_ > options_.patience / 2) {
      pinged_at_ = now;
      if (welcome) {
        v1::ClientMessage message;
        message.mutable_ping();
        connection->send(message);
      }
    }
    if (now - confirmed_at_ >= confirmation_period) {
      send_confirmation();
    }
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
      note_sign_of_life();
      tell(client_.on_message, message);
      if (connection) {
        take(message);
      }
    }
    return count;
  }

  void lose(const Error& error) {
    const bool is_shown_the_way = way_.move_on() && !welcome;
    if (!error.retry() || !(options_.reconnects || is_shown_the_way)) {
      failure_ = error;
    }
    drop(error.what());
    if (failure_) {
      throw Error(*failure_);
    }
    if (is_shown_the_way) {
      return;
    }
    // Many clients that lose one server do not all come back at the same moment.
    retry_at_ = Clock::now() + pause_ / 2 + pause_ * static_cast<int>(random_() % 512) / 1024;
    pause_ = std::min(2 * pause_, way_.has_choice() ? longest_pause_in_cluster : longest_pause);
    tell(client_.on_disconnect, error);
  }

  void take(const v1::ServerMessage& message) {
    if (message.has_refusal()) {
      const v1::Refusal& refusal = message.refusal();
      way_.learn(refusal.zones());
      throw Error(way_.address() + " closed the connection: " + refusal.reason(), refusal.retry(),
                  refusal.code());
    }
    if (message.has_welcome()) {
      begin(message.welcome());
    } else if (!welcome) {
      throw Error(way_.address() + " does not speak Throng's protocol; check the port");
    } else if (message.has_acknowledgement()) {
      outbox.take(message.acknowledgement());
    } else if (message.has_reply()) {
      outbox.take(message.reply());
    } else if (message.has_events()) {
      listener.take(message.events(), client_.on_event);
    } else if (message.has_listening() && listener.take(message.listening(), welcome->timeline())) {
      send_unsent();
      if (message.listening().resynchronised()) {
        tell(client_.on_resynchronise);
      }
    } else if (message.has_instance()) {
      subscriptions.take(message.instance(), welcome->tick_rate());
    } else if (message.has_snapshot() && subscriptions.take(message.snapshot())) {
      tell(client_.on_snapshot, message.snapshot(),
           subscriptions.mirror(message.snapshot().instance()));
    }
  }

  void begin(const v1::Welcome& greeting) {
    welcome = greeting;
    way_.arrive(greeting);
    --failures_;
    pause_ = first_pause;
    outbox.resume(greeting.last_batch());
    listener.ask(*connection);
    subscriptions.send_all(*connection);
    send_unsent();
    tell(client_.on_connect, greeting);
  }

  template <typename Callback, typename... Arguments>
  static void tell(const Callback& callback, const Arguments&... arguments) {
    if (callback) {
      callback(arguments...);
    }
  }

  Client& client_;
  Options options_;
  Wayfinder way_;
  std::mt19937_64 random_{std::uint64_t{std::random_device()()} << 32U | std::random_device()()};
  std::uint64_t session_ = random_() | 1U;
  std::optional<Error> failure_;

  /// Connections that were never welcomed, this one among them until it is.
  unsigned failures_ = 0;
  Clock::time_point retry_at_;
  milliseconds pause_ = first_pause;
  Clock::time_point heard_at_;
  std::optional<Clock::time_point> pinged_at_;

  /// The batch and the event that this connection was last told of.
  std::pair<std::uint64_t, std::uint64_t> confirmed_;
  Clock::time_point confirmed_at_;
};

Client::Client(Options options) : session_(std::make_unique<Session>(*this, std::move(options))) {}

Client::~Client() {
  try {
    session_->send_confirmation();
    flush();
  } catch (...) {
    // The server then goes by the confirmation before this one.
  }
}

void Client::send(std::vector<v1::Command> commands, OnAcknowledgement then) {
  session_->outbox.add(std::move(commands), std::move(then));
  session_->send_unsent();
}

void Client::request(v1::Request request, OnReply then) {
  session_->outbox.add(std::move(request), std::move(then));
  session_->send_unsent();
}

void Client::subscribe(const v1::Subscribe& subscription) {
  v1::ClientMessage message;
  *message.mutable_subscribe() = subscription;
  session_->subscriptions.replace(message);
  if (session_->welcome) {
    session_->connection->send(message);
  }
}

void Client::listen(const v1::Listen& wish) {
  session_->listener.want(wish);
  if (session_->welcome) {
    session_->listener.ask(*session_->connection);
  }
}

void Client::confirm(const Event& event) {
  session_->listener.confirm(event.number, event.timeline);
}

void Client::poll(milliseconds limit) {
  session_->poll(limit);
}

void Client::flush() {
  if (session_->welcome) {
    session_->connection->flush();
  }
}

void Client::poll_for(milliseconds time) {
  const Clock::time_point end = Clock::now() + time;
  do {
    poll(std::chrono::ceil<milliseconds>(end - Clock::now()));
  } while (Clock::now() < end);
}

bool Client::settle(milliseconds limit) {
  const Clock::time_point end = Clock::now() + limit;
  while (!session_->outbox.is_empty() && Clock::now() < end) {
    poll(std::chrono::ceil<milliseconds>(end - Clock::now()));
  }
  return session_->outbox.is_empty();
}

void Client::reconnect() {
  session_->drop();
}

const v1::Welcome* Client::welcome() const {
  return session_->welcome ? &*session_->welcome : nullptr;
}

const Mirror& Client::mirror(const std::string& instance) const {
  return session_->subscriptions.mirror(instance);
}

std::optional<std::uint64_t> Client::last_event() const {
  return session_->listener.last();
}

std::size_t Client::unacknowledged() const {
  return session_->outbox.unacknowledged();
}

SocketState Client::socket() const {
  const std::optional<Connection>& connection = session_->connection;
  return connection ? SocketState{connection->descriptor(), connection->wants_to_write(),
                                  connection->bytes_sent(), connection->bytes_received()}
                    : SocketState{};
}

}  // namespace throng::client
