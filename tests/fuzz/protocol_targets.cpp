// All that a client can say to a server, from its hello on.

#include "core/error.hpp"
#include "fuzz/props.hpp"
#include "fuzz/targets.hpp"
#include "net/live_world.hpp"
#include "wire/framing.hpp"

namespace throng::fuzz {
namespace {

/// Of a few ticks, for requests about the past.
std::string record_past(const test::ScratchFolder& folder, sim::Simulation& simulation) {
  std::string path = folder.path("past.log");
  replay::Recorder recorder(replay::File(path, replay::File::Access::replace),
                            replay::make_header(simulation, simulation.tick_rate(), 0), simulation);
  recorder.step(simulation, {{test::place_actor("player", {})}});
  recorder.step(simulation, {{{sim::Damage{.target = {EntityId{1}}, .amount = 1000}}}});
  recorder.close(simulation);
  return path;
}

struct Past {
  test::ScratchFolder folder;
  sim::Simulation simulation{sim::load_package(bare_package()).content, {}};
  std::string log = record_past(folder, simulation);
};

/// Makes ticks until the server has no more to say. Returns why it refused, if it did.
std::string converse(client::Connection& connection, net::LiveLoop& loop,
                     const sim::Simulation& simulation) {
  constexpr int most_ticks = 40;
  constexpr std::size_t most_npcs = 200;
  std::string refusal;
  try {
    for (int tick = 0;
         tick < most_ticks && simulation.report().worlds[0].view->entities.rows() <= most_npcs;
         ++tick) {
      connection.flush();
      connection.wait(std::chrono::milliseconds(1));
      for (v1::ServerMessage message; connection.receive(message);) {
        refusal = message.refusal().reason();
      }
      loop.collect();
      loop.tick();
    }
  } catch (const client::Error& error) {
    // Only the end of the connection is worth another: the rest are the server's bad bytes.
    if (!error.retry()) {
      throw;
    }
  }
  return refusal;
}

std::string serve(std::string_view bytes) try {
  static const Past past;
  sim::Simulation simulation(past.simulation.content(), {}, past.simulation.capture());
  replay::Recorder ledger;
  net::Server server(
      {.ports = {{"127.0.0.1", 0}}, .limits = test::patient_limits(), .log = past.log});
  net::LiveLoop loop(simulation, ledger, server, 1,
                     {0, simulation.tick_rate(), replay::default_event_bytes},
                     {.read = [](const std::string&) -> sim::LoadedWorld {
                       throw InputError("there is no file");
                     }});
  client::Connection connection({to_string(server.address())});
  connection.send_bytes(bytes);
  connection.end_writing();
  std::string refusal = converse(connection, loop, simulation);
  server.rethrow_failure();
  return refusal;
} catch (const InputError& error) {
  // It would have ended a real server.
  throw std::logic_error(error.what());
}

void take_protocol(std::string_view bytes) {
  if (const std::string refusal = serve(bytes); !refusal.empty()) {
    throw InputError(refusal);
  }
}

std::vector<std::string> protocol_seeds() {
  std::vector<std::string> seeds;
  for (const char* text :
       {"batch {number: 1 commands {spawn {archetype: 'hare' position {x: 1} count: 2}}}",
        "batch {number: 1 commands {instance: 'a' create_instance {}} commands {reload {}}}",
        "subscribe {everything: true stats: true phases: true every_ticks: 2 layers: 'a'}",
        "subscribe {areas {centre {x: 1} radius: 9} encoding: ENCODING_PACKED precision: 0.1}",
        "subscribe {around {entity {key: 'player'} radius: 30} hysteresis: 1}",
        "subscribe {everything: true encoding: ENCODING_SEGMENTS bytes_per_second: 900}",
        "listen {after: 0 timeline: 1 instances: ''}",
        "confirm {batch: 1 event: 1}",
        "ping {id: 1}",
        "request {id: 1 path {from {x: 1} to {z: 9} archetype: 'hare' partial: true}}",
        "request {nearest {point {y: 1} radius: 3}}",
        "request {sight {from {y: 1} to {y: 1 z: 9}}}",
        "request {surface {first: 1}}",
        "request {landmarks {}}",
        "request {step {ticks: 2}}",
        "request {pause {}}",
        "request {speed {factor: 2}}",
        "request {checkpoint {}}",
        "request {tick: 1 inspect {entity {id: 2}}}",
        "request {tick: 2 why {entity {id: 2}}}",
        "request {overview {}}",
        "request {tick: 1 recall {layers: 'a'}}"}) {
    std::string& stream = seeds.emplace_back();
    for (const char* part :
         {"hello {protocol_version: 1 name: 'a' session: 1 acknowledged: 0}", text}) {
      wire::append_frame(stream, test::from_text<v1::ClientMessage>(part).SerializeAsString());
    }
  }
  return seeds;
}

}  // namespace

std::vector<Target> protocol_targets() {
  return {{"protocol", take_protocol, protocol_seeds}};
}

}  // namespace throng::fuzz
