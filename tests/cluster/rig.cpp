#include "cluster/rig.hpp"

#include <fmt/core.h>

#include <thread>

#include "net/loopback.hpp"

namespace throng::test {
namespace {

std::string write_pasture(const ScratchFolder& folder, const Pasture& pasture) {
  folder.write(
      "yard.obj",
      fmt::format("v -{0} 0 -{0}\nv -{0} 0 {0}\nv {0} 0 {0}\nv {0} 0 -{0}\nf 1 2 3\nf 1 3 4\n",
                  pasture.side / 2));
  return folder.write("world.yaml",
                      fmt::format(R"yaml(
map: {{file: yard.obj}}
zones: {{grid: {}, mirror: 12}}
vars: {{halt: false}}
factions: {{players: {{}}}}
archetypes:
  ox: {{brain: grazing, hp: {}, speed: 4}}
  post: {{brain: still}}
brains:
  still: {{tree: stand}}
  grazing:
    tree:
      reactive_selector:
        - {{if: world.halt, wait: 999}}
        - {{wander: {{radius: 25, pause: 0.5}}}}
spawns:
  - {{archetype: ox, at: [0, 0, 0], radius: {}, count: {}}}
)yaml",
                                  pasture.grid, ox_hp, pasture.side / 2 - 2, pasture.oxen));
}

}  // namespace

Rig::Rig(const Pasture& pasture, std::size_t nodes, const std::string& nats_settings)
    : world(write_pasture(folder, pasture)), nats(nodes, nats_settings) {}

Rig::~Rig() {
  if (std::uncaught_exceptions() > 0) {
    for (const Program& worker : workers_) {
      fmt::print("A worker's log:\n{}\n", worker.log());
    }
  }
}

Arguments Rig::serve(const Arguments& flags) const {
  Arguments arguments{"serve",     world,   "--cluster",       nats.urls(),
                      "--lease",   lease_s, "--nats-replicas", std::to_string(nats.size()),
                      "--threads", "1"};
  if (std::find(flags.begin(), flags.end(), "--listen") == flags.end()) {
    arguments.insert(arguments.end(), {"--listen", "127.0.0.1:0"});
  }
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return arguments;
}

Program& Rig::add_worker(const Arguments& flags, const Launch& launch) {
  Program& worker = workers_.emplace_back(serve(flags), launch);
  wait_until("a worker to join",
             [&] { return worker.log().find("standing by") != std::string::npos; });
  addresses_.push_back(worker.address());
  return worker;
}

Program& Rig::add_worker_in_place_of(Program& ended) {
  return add_worker({"--listen", ended.address(), "--http", "127.0.0.1:0"});
}

Program& Rig::leader_of(const std::string& zone) {
  Program* leader = nullptr;
  wait_until("a leader of " + zone, [&] {
    const Json seen = status();
    for (std::size_t place = 0; place < seen.size("zones"); ++place) {
      const std::string entry = fmt::format("zones/{}/", place);
      for (Program& worker : workers_) {
        if (seen.text(entry + "name") == zone && seen.size(entry.substr(0, entry.size() - 1)) > 2 &&
            seen.text(entry + "worker") == worker.address() &&
            worker.log().find("leading the zone '" + zone) != std::string::npos) {
          leader = &worker;
        }
      }
    }
    return leader != nullptr;
  });
  return *leader;
}

client::Options Rig::options() const {
  return {.address = addresses_.at(0),
          .name = "game",
          .patience = std::chrono::seconds(3),
          .other_addresses = addresses_};
}

Json Rig::status() const {
  Outcome outcome;
  wait_until("the cluster's status", [&] {
    outcome = run_throng({"cluster", "status", nats.urls(), "--json"});
    return outcome.code <= 1;
  });
  return Json(outcome.out);
}

void Rig::wait_until(const std::string& what, const std::function<bool()>& is_so) const {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!is_so()) {
    if (std::chrono::steady_clock::now() > end) {
      throw std::runtime_error("gave up waiting for " + what);
    }
    if (meanwhile) {
      meanwhile();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

std::string http_page(const std::string& address, const std::string& path) {
  return http_get(static_cast<std::uint16_t>(std::stoi(address.substr(address.rfind(':') + 1))),
                  path);
}

v1::Command one_damage_to(std::uint64_t id) {
  v1::Command command;
  command.mutable_damage()->mutable_target()->set_id(id);
  command.mutable_damage()->set_amount(1);
  return command;
}

v1::Subscribe whole_view() {
  v1::Subscribe view;
  view.set_everything(true);
  view.set_encoding(v1::ENCODING_PACKED);
  return view;
}

}  // namespace throng::test
