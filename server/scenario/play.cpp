#include "scenario/play.hpp"

#include <fmt/core.h>

#include <chrono>
#include <filesystem>

#include "replay/recorder.hpp"
#include "replay/rejoin.hpp"
#include "scenario/judge.hpp"
#include "scenario/script.hpp"
#include "sim/reload.hpp"

namespace throng::scenario {
namespace {

/// Whether it goes on from its log's state. A log from tick 0 has none but what its world gives.
bool resumes(const Scenario& scenario) {
  return scenario.from && scenario.from->start.tick != Tick{0};
}

/// Whether its first command is a reload, from its log's content to its own.
bool changes_content(const Scenario& scenario) {
  return resumes(scenario) && scenario.world->loaded.content != scenario.from->world.content;
}

void judge_results(const Scenario& scenario, const Cues& cues, const Scene& scene,
                   std::vector<Breach>& breaches) {
  const std::span all(scene.simulation().report().results);
  if (changes_content(scenario) && scene.tick() == first_tick && !all.front().refusal.empty()) {
    breaches.push_back(
        {scenario.at, first_tick, "the log to go on under its world", all.front().refusal});
  }
  const std::span results = all.last(cues.sources.size());
  for (std::size_t index = 0; index < cues.sources.size(); ++index) {
    const Input& input = *cues.sources[index];
    const std::string& refusal = results[index].refusal;
    if (input.refusal ? refusal.find(*input.refusal) == std::string::npos : !refusal.empty()) {
      breaches.push_back({input.at, scene.tick(),
                          input.refusal ? fmt::format("a refusal that says '{}'", *input.refusal)
                                        : "the input to be applied",
                          refusal.empty() ? "it was applied" : "it was refused: " + refusal});
    }
  }
}

void require_keys(const Scenario& scenario, const Scene& scene) {
  content::Diagnostics faults;
  for (const content::Node& key : scenario.keys) {
    if (!scene.has_existed(key.text)) {
      faults.error(key.at, fmt::format("no entity had the key '{}' at any tick; only NPCs and "
                                       "actors can be named here",
                                       key.text));
    }
  }
  faults.throw_if_errors();
}

sim::Simulation start_of(const Scenario& scenario, unsigned threads) {
  const sim::SimulationOptions options{threads, scenario.seed};
  return resumes(scenario)
             ? sim::Simulation(scenario.from->world.content, options, scenario.from->start)
             : sim::Simulation(scenario.world->loaded.content, options);
}

/// The log's commands for the next tick, and then the scenario's own.
std::vector<sim::Command> commands_for(const Scenario& scenario, const Scene& scene,
                                       const Cues& cues) {
  std::vector<sim::Command> commands;
  const Excerpt* from = scenario.from.get();
  if (from != nullptr && scenario.replays_inputs && raw(scene.tick()) < from->inputs.size()) {
    commands = from->inputs[raw(scene.tick())];
  }
  if (from != nullptr && scenario.world->loaded.content != from->world.content) {
    // The log's own would put its content back.
    std::erase_if(commands, [](const sim::Command& command) {
      return std::holds_alternative<sim::Reload>(command.action);
    });
    if (scene.tick() == Tick{0} && changes_content(scenario)) {
      commands.insert(commands.begin(),
                      sim::reload_to(scenario.world->loaded, from->world.content));
    }
  }
  commands.insert(commands.end(), cues.commands.begin(), cues.commands.end());
  return commands;
}

Verdict run_and_judge(const Scenario& scenario, const PlayOptions& options) {
  replay::RejoiningSimulation simulation(start_of(scenario, options.threads), options.threads);
  Scene scene(simulation.original(), options.write_event);
  Script script(scenario.inputs, scenario.tick_rate());
  std::vector<Judge> judges(scenario.expectations.begin(), scenario.expectations.end());
  Verdict verdict{&scenario};
  bool can_go_on = true;
  while (can_go_on && scene.tick() < scenario.end) {
    const Cues cues = script.next(scene);
    const std::size_t earlier_breaches = verdict.breaches.size();
    try {
      simulation.step(commands_for(scenario, scene, cues));
      judge_results(scenario, cues, scene, verdict.breaches);
    } catch (const replay::RejoinError& error) {
      verdict.breaches.push_back({scenario.at, scene.tick(), "the rejoin test to pass",
                                  std::string(error.what()) + "; this is a bug in Throng"});
    }
    can_go_on = verdict.breaches.size() == earlier_breaches;
    scene.update();
    for (std::size_t index = 0; can_go_on && index < judges.size(); ++index) {
      if (std::optional<std::string> seen = judges[index].observe(scene)) {
        const Expectation& expectation = scenario.expectations[index];
        verdict.breaches.push_back({expectation.at, scene.tick(), expectation.text, *seen});
      }
    }
  }
  if (can_go_on) {
    require_keys(scenario, scene);
  }
  verdict.tick = scene.tick();
  verdict.hash = simulation.original().report().hash;
  return verdict;
}

/// The run is made again, and comes out the same, so that one which passes pays for no log.
void record_again(const Scenario& scenario, Tick last, const PlayOptions& options) {
  std::error_code left_for_the_file;
  std::filesystem::create_directories(std::filesystem::path(options.log).parent_path(),
                                      left_for_the_file);
  sim::Simulation simulation = start_of(scenario, options.threads);
  replay::Recorder recorder(replay::File(options.log, replay::File::Access::replace),
                            replay::make_header(simulation, scenario.tick_rate(), scenario.seed),
                            simulation);
  Scene scene(simulation, options.write_event);
  Script script(scenario.inputs, scenario.tick_rate());
  while (scene.tick() < last) {
    recorder.step(simulation, {.commands = commands_for(scenario, scene, script.next(scene))});
    scene.update();
  }
  recorder.close(simulation);
}

}  // namespace

Verdict play(const Scenario& scenario, const PlayOptions& options) {
  const auto began = std::chrono::steady_clock::now();
  Verdict verdict = run_and_judge(scenario, options);
  verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  if (!verdict.has_passed()) {
    record_again(scenario, verdict.tick, options);
    verdict.log = options.log;
  }
  return verdict;
}

}  // namespace throng::scenario
