#include "scenario/play.hpp"

#include <fmt/core.h>

#include <chrono>
#include <filesystem>

#include "replay/recorder.hpp"
#include "replay/rejoin.hpp"
#include "scenario/judge.hpp"
#include "scenario/script.hpp"

namespace throng::scenario {
namespace {

void judge_results(const Cues& cues, const sim::TickReport& report, std::vector<Breach>& breaches) {
  for (std::size_t index = 0; index < cues.sources.size(); ++index) {
    const Input& input = *cues.sources[index];
    const std::string& refusal = report.results[index].refusal;
    if (input.refusal ? refusal.find(*input.refusal) == std::string::npos : !refusal.empty()) {
      breaches.push_back({input.at, report.tick,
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

Verdict run_and_judge(const Scenario& scenario, const PlayOptions& options) {
  replay::RejoiningSimulation simulation(scenario.world->loaded.content,
                                         {options.threads, scenario.seed});
  Scene scene(simulation.original(), options.write_event);
  Script script(scenario.inputs, scenario.tick_rate());
  std::vector<Judge> judges(scenario.expectations.begin(), scenario.expectations.end());
  Verdict verdict{&scenario};
  bool can_go_on = true;
  while (can_go_on && scene.tick() < scenario.end) {
    const Cues cues = script.next(scene);
    const std::size_t earlier_breaches = verdict.breaches.size();
    try {
      judge_results(cues, simulation.step(cues.commands), verdict.breaches);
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
  const sim::LoadedWorld& world = scenario.world->loaded;
  sim::Simulation simulation(world.content, {options.threads, scenario.seed});
  replay::Recorder recorder(replay::File(options.log, replay::File::Access::replace),
                            replay::make_header(simulation, scenario.tick_rate(), scenario.seed),
                            simulation);
  Scene scene(simulation, options.write_event);
  Script script(scenario.inputs, scenario.tick_rate());
  while (scene.tick() < last) {
    recorder.step(simulation, {.commands = script.next(scene).commands});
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
