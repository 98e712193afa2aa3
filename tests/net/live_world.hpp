/// A server on a free loopback port whose ticks the test makes, so that no test waits on a clock.
#pragma once

#include <google/protobuf/text_format.h>

#include <mutex>
#include <thread>

#include "net/live_loop.hpp"
#include "net/raw_client.hpp"
#include "replay/small_world.hpp"
#include "wire/geometry.hpp"
#include "wire/mirror_check.hpp"

namespace throng::test {

/// A message from Protobuf's text format.
template <typename Message>
Message from_text(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) {
    throw std::logic_error("not a message: " + text);
  }
  return message;
}

/// Time limits that no slow machine reaches. A test shortens the one that it is about.
inline net::Limits patient_limits() {
  return {.hello_time = std::chrono::hours(1), .stall_time = std::chrono::hours(1)};
}

struct LiveOptions {
  net::Limits limits = patient_limits();
  net::Tokens tokens;
  net::WebGuard guard;
  v1::ClockMode clock = v1::CLOCK_MODE_FREE;
  float grace_s = 30;
  std::size_t event_bytes = replay::default_event_bytes;
};

class LiveWorld {
 public:
  static constexpr std::uint64_t timeline = 77;

  explicit LiveWorld(const LiveOptions& options = {})
      : simulation_(sim::load_world(write_small_world(folder_), {.threads = 1}).content, {}),
        server_({{{"127.0.0.1", 0}},
                 options.limits,
                 options.tokens,
                 options.guard,
                 [this](const std::string& notice) {
                   const std::scoped_lock lock(mutex_);
                   notices_ += notice + "\n";
                 }}),
        loop_(simulation_, recorder_, server_, timeline,
              {0, simulation_.tick_rate(), options.event_bytes},
              {options.clock, options.grace_s, [this](const std::string& /*path*/) {
                 const std::scoped_lock lock(disk);
                 return sim::load_world(folder_.path("world.yaml"), {.threads = 1});
               }}) {}

  ~LiveWorld() { stop_ = true; }

  /// A reload that reads the files waits for this.
  std::mutex disk;

  const ScratchFolder& folder() const { return folder_; }
  net::Server& server() { return server_; }
  const net::Address& address() const { return server_.address(); }
  const sim::TickReport& report() const { return simulation_.report(); }
  const sim::View& view() const { return *report().worlds[0].view; }

  std::string notices() {
    const std::scoped_lock lock(mutex_);
    return notices_;
  }

  /// `hello` is in the text format.
  std::unique_ptr<RawClient> connect(const std::string& hello = "") {
    auto client = std::make_unique<RawClient>(address());
    client->greet(from_text<v1::Hello>(hello));
    return client;
  }

  /// `own` are applied after what has come from clients.
  replay::TickInputs tick(std::vector<sim::Command> own = {}) {
    if (!own.empty()) {
      server_.exchange().deliver(net::own_batch("test", std::move(own)));
    }
    loop_.collect();
    return loop_.tick();
  }

  /// Waits for some inputs, and makes the tick that applies them.
  replay::TickInputs tick_with_inputs() {
    for (loop_.collect(); !loop_.has_batches(); loop_.collect()) {
      std::this_thread::yield();
    }
    return loop_.tick();
  }

  /// From now on the loop runs by itself, and the test must leave the simulation alone.
  void run() {
    thread_ = std::jthread([this] { loop_.run(stop_); });
  }

  std::string fault_in(const client::Mirror& mirror, const MirrorBounds& bounds = {}) const {
    return test::fault_in(mirror, view().entities, view().keys, bounds);
  }

 private:
  ScratchFolder folder_;
  std::mutex mutex_;
  std::string notices_;
  sim::Simulation simulation_;
  replay::Recorder recorder_;
  net::Server server_;
  net::LiveLoop loop_;
  std::atomic<bool> stop_ = false;
  std::jthread thread_;
};

inline v1::Subscribe everything() {
  return from_text<v1::Subscribe>("everything: true");
}

inline v1::Subscribe circle(Vec2 centre, float radius) {
  v1::Subscribe request;
  v1::Circle& area = *request.add_areas();
  wire::encode(centre, *area.mutable_centre());
  area.set_radius(radius);
  return request;
}

}  // namespace throng::test
