// What comes over a socket, in either direction, and the same commands as text.

#include <throng/mirror.hpp>

#include "core/error.hpp"
#include "fuzz/props.hpp"
#include "fuzz/targets.hpp"
#include "replay/rejoin.hpp"
#include "sim/view.hpp"
#include "throng/v1/commands.pb.h"
#include "wire/command_lines.hpp"
#include "wire/commands.hpp"
#include "wire/framing.hpp"
#include "wire/snapshots.hpp"

namespace throng::fuzz {
namespace {

/// The stream comes in two pieces.
template <typename Message>
std::vector<Message> messages_in(std::string_view bytes) {
  std::vector<Message> messages;
  wire::FrameReader reader;
  for (const std::string_view piece :
       {bytes.substr(0, bytes.size() / 3), bytes.substr(bytes.size() / 3)}) {
    reader.append(piece);
    while (const auto frame = reader.next(wire::max_client_message_bytes)) {
      if (!messages.emplace_back().ParseFromArray(frame->data(), static_cast<int>(frame->size()))) {
        throw InputError("a frame holds no message");
      }
    }
  }
  return messages;
}

sim::Simulation skirmish_goes_on() {
  return {skirmish().world.content, {}, skirmish().keyframe};
}

/// No command may leave a state that a keyframe could not hold, so from here on nothing is refused.
void carry_out(std::vector<sim::Command> commands) try {
  constexpr std::size_t most_commands = 64;
  constexpr std::size_t most_npcs = 200;
  commands.resize(std::min(commands.size(), most_commands));
  sim::Simulation simulation = skirmish_goes_on();
  if (simulation.step(commands).worlds[0].view->entities.rows() <= most_npcs) {
    replay::RejoiningSimulation both(std::move(simulation), 1);
    both.step();
    both.step();
  }
} catch (const InputError& error) {
  throw std::logic_error(error.what());
}

void take_commands(std::string_view bytes) {
  std::vector<sim::Command> commands;
  for (const v1::Command& message : messages_in<v1::Command>(bytes)) {
    commands.push_back(wire::decode(message));
  }
  carry_out(std::move(commands));
}

/// One of each kind, in a few short lists.
std::vector<std::vector<sim::Command>> sample_commands() {
  constexpr std::uint64_t busiest_tick = 35;
  std::vector<std::vector<sim::Command>> lists{
      {{sim::SetDoor{"gate", true}}, {sim::SetObstacle{"cart", {.position = Vec3{}, .radius = 2}}}},
      {{sim::CreateInstance{}, "copy"}, {sim::ResetInstance{1}, "copy"}}};
  for (sim::Command& command : skirmish_commands(busiest_tick)) {
    if (lists.back().size() >= 2) {
      lists.emplace_back();
    }
    lists.back().push_back(std::move(command));
  }
  return lists;
}

std::vector<std::string> command_seeds() {
  std::vector<std::string> seeds;
  for (const std::vector<sim::Command>& commands : sample_commands()) {
    std::string& stream = seeds.emplace_back();
    for (const sim::Command& command : commands) {
      v1::Command message;
      wire::encode(command, message);
      wire::append_frame(stream, message.SerializeAsString());
    }
  }
  return seeds;
}

void take_inputs(std::string_view bytes) {
  std::vector<sim::Command> commands;
  for (wire::CommandLine& line : wire::parse_command_lines(std::string(bytes), "inputs")) {
    commands.push_back(std::move(line.command));
  }
  carry_out(std::move(commands));
}

std::vector<std::string> input_seeds() {
  std::vector<std::string> seeds;
  for (const std::vector<sim::Command>& commands : sample_commands()) {
    std::string& text = seeds.emplace_back();
    for (const sim::Command& command : commands) {
      text += wire::format_command(command, Tick{1});
    }
  }
  return seeds;
}

void take_snapshots(std::string_view bytes) try {
  client::Mirror mirror;
  for (const v1::Snapshot& snapshot : messages_in<v1::Snapshot>(bytes)) {
    mirror.apply(snapshot);
    for (const client::Entity& entity : mirror.entities()) {
      mirror.pose_at(entity.id, static_cast<double>(mirror.tick()) - 0.5);
      mirror.state_of(entity);
    }
  }
} catch (const client::Error& error) {
  throw InputError(error.what());
}

std::vector<std::string> snapshot_seeds() {
  constexpr int ticks = 6;
  std::vector<std::string> seeds;
  for (const wire::Encoding encoding :
       {wire::Encoding::plain, wire::Encoding::packed, wire::Encoding::segments}) {
    sim::Simulation simulation = skirmish_goes_on();
    wire::SnapshotEncoder encoder({encoding});
    wire::Stage stage;
    std::string& stream = seeds.emplace_back();
    for (int made = 0; made < ticks; ++made) {
      const sim::View& view =
          *simulation.step(skirmish_commands(raw(simulation.report().tick) + 1)).worlds[0].view;
      stage.set(view.entities, view.keys, [&](Row row) { return view.entities.position[row]; });
      v1::Snapshot snapshot;
      encoder.encode(stage, view.tick, {.areas = {{{0, 55}, 8}}}, {}, snapshot);
      wire::append_frame(stream, snapshot.SerializeAsString());
    }
  }
  return seeds;
}

}  // namespace

std::vector<Target> stream_targets() {
  return {{"commands", take_commands, command_seeds},
          {"inputs", take_inputs, input_seeds},
          {"snapshots", take_snapshots, snapshot_seeds}};
}

}  // namespace throng::fuzz
