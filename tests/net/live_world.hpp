/// A server on a free loopback port whose ticks the test makes, so that no test waits on a clock.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "net/client.hpp"
#include "net/server.hpp"
#include "replay/small_world.hpp"
#include "wire/geometry.hpp"
#include "wire/snapshots.hpp"

namespace throng::test {

/// Time limits that no slow machine reaches. A test shortens the one that it is about.
inline net::Limits patient_limits() {
  return {.hello_time = std::chrono::hours(1), .stall_time = std::chrono::hours(1)};
}

class LiveWorld {
 public:
  explicit LiveWorld(const net::Limits& limits = patient_limits(), int rabbits = 20)
      : world_(sim::load_world(write_small_world(folder_, rabbits), {.threads = 1})),
        simulation_(world_.content, {}),
        server_({"127.0.0.1", 0}, limits) {
    server_.start(
        net::make_greeting(simulation_.tick_rate(), report()),
        [this](const std::string& notice) {
          const std::scoped_lock lock(mutex_);
          notices_ += notice + "\n";
        },
        [this](const std::string& /*path*/) {
          const std::scoped_lock lock(disk);
          return sim::load_world(folder_.path("world.yaml"), {.threads = 1});
        });
  }

  /// A reload that reads the files waits for this.
  std::mutex disk;

  const ScratchFolder& folder() const { return folder_; }
  net::Server& server() { return server_; }
  const sim::TickReport& report() const { return simulation_.report(); }

  std::string notices() {
    const std::scoped_lock lock(mutex_);
    return notices_;
  }

  std::unique_ptr<net::Client> connect() {
    auto client = std::make_unique<net::Client>(server_.address());
    client->greet("test");
    return client;
  }

  /// Returns the inputs that came from clients. `own` are applied after them.
  replay::TickInputs tick(std::vector<sim::Command> own = {}) {
    return apply(server_.take_inputs(simulation_.content()), std::move(own));
  }

  /// Waits for some inputs, and makes the tick that applies them.
  replay::TickInputs tick_with_inputs() {
    for (;; std::this_thread::yield()) {
      if (replay::TickInputs inputs = server_.take_inputs(simulation_.content());
          !inputs.batches.empty()) {
        return apply(std::move(inputs), {});
      }
    }
  }

  /// The server reads a connection in order, so the subscription holds by the tick that this makes.
  void subscribe(net::Client& client, const v1::Subscribe& request) {
    client.subscribe(request);
    client.send_batch({});
    tick_with_inputs();
    client.receive(v1::ServerMessage::kAcknowledgement);
  }

  /// What a mirror should hold now, worked out without the encoder.
  std::map<EntityId, wire::MirroredEntity> entities_within(Vec2 centre, float radius) const {
    const sim::View& view = *report().worlds[0].view;
    std::map<EntityId, wire::MirroredEntity> found;
    for (Row row = 0; row < view.entities.rows(); ++row) {
      const Vec2 offset = flat(view.entities.position[row]) - centre;
      if (view.entities.id[row] != EntityId::none && dot(offset, offset) <= radius * radius) {
        found[view.entities.id[row]] = {wire::state_of(view.entities, row),
                                        std::string(key_of(view.entities, view.keys, row))};
      }
    }
    return found;
  }

 private:
  replay::TickInputs apply(replay::TickInputs inputs, std::vector<sim::Command> own) {
    own.insert(own.begin(), inputs.commands.begin(), inputs.commands.end());
    simulation_.step(own);
    server_.publish(simulation_, {});
    return inputs;
  }

  ScratchFolder folder_;
  std::mutex mutex_;
  std::string notices_;
  sim::LoadedWorld world_;
  sim::Simulation simulation_;
  net::Server server_;
};

inline v1::Subscribe everything() {
  v1::Subscribe request;
  request.set_everything(true);
  return request;
}

inline v1::Subscribe circle(Vec2 centre, float radius) {
  v1::Subscribe request;
  v1::Circle& area = *request.add_areas();
  wire::encode(centre, *area.mutable_centre());
  area.set_radius(radius);
  return request;
}

inline v1::Snapshot next_snapshot(net::Client& client) {
  return client.receive(v1::ServerMessage::kSnapshot).snapshot();
}

inline v1::Acknowledgement next_acknowledgement(net::Client& client) {
  return client.receive(v1::ServerMessage::kAcknowledgement).acknowledgement();
}

inline v1::Refusal next_refusal(net::Client& client) {
  return client.receive(v1::ServerMessage::kRefusal).refusal();
}

}  // namespace throng::test
