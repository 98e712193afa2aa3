/// `throng run`: a world for a fixed number of ticks, with no sockets, as fast as it can.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <memory>
#include <span>

#include "cli/commands.hpp"
#include "cli/json_object.hpp"
#include "cli/loading.hpp"
#include "cli/output.hpp"
#include "cli/trace.hpp"
#include "content/files.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "replay/recorder.hpp"
#include "sim/reload.hpp"
#include "wire/command_lines.hpp"

namespace throng::cli {
namespace {

struct RunFlags {
  std::string world;
  std::uint64_t ticks = 0;
  unsigned threads = 0;
  std::optional<std::uint64_t> seed;
  std::string inputs;
  std::string record;
  std::uint64_t keyframe_every = 0;
  std::string trace;
  std::uint64_t trace_every = 1;
  std::string events;
  bool json = false;
};

/// In tick order, and in the file's order within a tick.
std::vector<wire::CommandLine> read_schedule(const RunFlags& flags) {
  if (flags.inputs.empty()) {
    return {};
  }
  auto lines = wire::parse_command_lines(content::read_file(flags.inputs), flags.inputs);
  std::size_t late = 0;
  for (const wire::CommandLine& line : lines) {
    if (line.tick.value_or(Tick{0}) == Tick{0}) {
      throw InputError(fmt::format(R"({}:{}: the command needs a "tick", and the first tick is 1)",
                                   flags.inputs, line.line));
    }
    late += *line.tick > Tick{flags.ticks} ? 1 : 0;
  }
  if (late > 0) {
    note(fmt::format("warning: {}: {} of its commands are for ticks after {}, and are not applied",
                     flags.inputs, late, flags.ticks));
  }
  std::stable_sort(lines.begin(), lines.end(),
                   [](const auto& left, const auto& right) { return *left.tick < *right.tick; });
  return lines;
}

/// A line for each command that was refused. `lines` begins with those of this tick.
std::string list_refusals(const sim::TickReport& report, std::span<const wire::CommandLine> lines,
                          const std::string& file) {
  std::string refusals;
  for (std::size_t index = 0; index < report.results.size(); ++index) {
    if (const std::string& refusal = report.results[index].refusal; !refusal.empty()) {
      refusals += fmt::format("{}{}:{}: refused at tick {}: {}", refusals.empty() ? "" : "\n", file,
                              lines[index].line, raw(report.tick), refusal);
    }
  }
  return refusals;
}

/// The files that a run was asked to write.
class RunOutputs {
 public:
  RunOutputs(const RunFlags& flags, const sim::LoadedWorld& world, std::uint64_t seed,
             sim::Simulation& simulation)
      : simulation_(simulation), trace_every_(flags.trace_every) {
    if (!flags.trace.empty()) {
      trace_.emplace(flags.trace).add_heading(entity_heading());
    }
    if (!flags.events.empty()) {
      events_.emplace(flags.events).add_heading(event_heading());
    }
    if (!flags.record.empty()) {
      recorder_.emplace(replay::File(flags.record, replay::File::Access::replace),
                        replay::make_header(simulation, world.summary.tick_rate, seed), simulation,
                        flags.keyframe_every);
    }
  }

  const sim::TickReport& step(const replay::TickInputs& inputs) {
    const sim::TickReport& report =
        recorder_ ? recorder_->step(simulation_, inputs) : simulation_.step(inputs.commands);
    if (trace_ && raw(report.tick) % trace_every_ == 0) {
      write_trace(report, *trace_);
    }
    if (events_) {
      write_events(report, *events_);
    }
    return report;
  }

  void close() {
    if (recorder_) {
      recorder_->close(simulation_);
    }
    if (trace_) {
      trace_->close();
    }
    if (events_) {
      events_->close();
    }
  }

 private:
  sim::Simulation& simulation_;
  std::uint64_t trace_every_;
  std::optional<Sheet> trace_;
  std::optional<Sheet> events_;
  std::optional<replay::Recorder> recorder_;
};

void print_result(const RunFlags& flags, const sim::TickReport& report, double seconds) {
  std::uint64_t npcs = 0;
  std::uint64_t actors = 0;
  for (const sim::WorldReport& world : report.worlds) {
    npcs += world.view->npcs;
    actors += world.view->actors;
  }
  const double tick_ms = seconds * 1000 / static_cast<double>(flags.ticks);
  if (flags.json) {
    print(JsonObject()
              .count("ticks", flags.ticks)
              .count("npcs", npcs)
              .count("actors", actors)
              .text("hash", to_hex(report.hash))
              .number("seconds", seconds)
              .number("tick_ms", tick_ms)
              .line());
  } else {
    print(fmt::format("{} ticks in {:.2f} s ({:.3f} ms each); {} NPCs, {} actors; hash {}\n",
                      flags.ticks, seconds, tick_ms, npcs, actors, to_hex(report.hash)));
  }
}

/// Of a file that the inputs name.
std::string path_of(const std::string& name, const RunFlags& flags) {
  return std::filesystem::path(flags.inputs).parent_path() / name;
}

ExitCode run(const RunFlags& flags) {
  require_distinct_files({flags.world, flags.inputs, flags.record, flags.trace, flags.events});
  const std::vector<wire::CommandLine> schedule = read_schedule(flags);
  for (const wire::CommandLine& line : schedule) {
    const auto* reload = std::get_if<sim::Reload>(&line.command.action);
    if (reload != nullptr && !reload->path.empty()) {
      require_distinct_files(
          {path_of(reload->path, flags), flags.record, flags.trace, flags.events});
    }
  }
  const sim::LoadedWorld world = load_for_user(flags.world, flags.threads);
  for (const std::string& source : world.paths) {
    require_distinct_files({source, flags.record, flags.trace, flags.events});
  }
  const std::uint64_t seed = flags.seed.value_or(world.summary.seed);
  sim::Simulation simulation(world.content, {flags.threads, seed});
  RunOutputs outputs(flags, world, seed, simulation);

  const sim::WorldReader read_world = [&](const std::string& path) {
    return load_for_user(path.empty() ? flags.world : path_of(path, flags), flags.threads);
  };
  std::span<const wire::CommandLine> to_come = schedule;
  std::string refusals;
  const std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();
  for (std::uint64_t tick = 1; tick <= flags.ticks && refusals.empty(); ++tick) {
    replay::TickInputs inputs;
    for (std::size_t next = 0; next < to_come.size() && to_come[next].tick == Tick{tick}; ++next) {
      inputs.commands.push_back(to_come[next].command);
    }
    sim::prepare_reloads(inputs.commands, simulation.content(), read_world);
    refusals = list_refusals(outputs.step(inputs), to_come, flags.inputs);
    to_come = to_come.subspan(inputs.commands.size());
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  outputs.close();
  if (!refusals.empty()) {
    throw InputError(refusals);
  }
  if (flags.trace != "-" && flags.events != "-") {
    print_result(flags, simulation.report(), taken.count());
  }
  return ExitCode::done;
}

}  // namespace

Command run_command() {
  const auto flags = std::make_shared<RunFlags>();
  return {
      .name = "run",
      .summary = "Simulate a world as fast as possible, with no sockets",
      .example = "throng run world.yaml --ticks 2000 --inputs raid.jsonl --record raid.log",
      .options = {required(path_option("WORLD", "", "The world file", flags->world)),
                  required(count_option("--ticks", "How many ticks to make", flags->ticks)),
                  threads_option(flags->threads),
                  seed_option("Replace the world file's seed", flags->seed),
                  path_option("--inputs", "FILE", "Commands as JSON, a line each, with their ticks",
                              flags->inputs),
                  path_option("--record", "LOG", "Write a replay log", flags->record),
                  keyframe_option(flags->keyframe_every),
                  stream_option("--trace", "Write a line for each entity after each tick",
                                flags->trace),
                  count_option("--trace-every", "Trace only every Nth tick", flags->trace_every),
                  stream_option("--events", "Write a line for each event", flags->events),
                  json_option(flags->json)},
      .run = [flags] { return run(*flags); }};
}

}  // namespace throng::cli
