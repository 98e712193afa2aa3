/// `throng replay why`: the decisions that led to what an NPC is doing.

#include "cli/commands.hpp"
#include "cli/debug_json.hpp"
#include "cli/debug_text.hpp"
#include "cli/opened_log.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "debug/explain.hpp"
#include "throng/v1/debug.pb.h"

namespace throng::cli {
namespace {

struct WhyFlags : LogFlags {
  float seconds = debug::Question().seconds;
  std::uint64_t limit = debug::Question().limit;
};

ExitCode tell_why(const WhyFlags& flags) {
  const auto& [instance, entity] = flags.filter;
  if (!entity.id && !entity.key) {
    throw InputError("name the NPC with --key or --id; `throng replay find` can tell you which");
  }
  OpenedLog log(flags, replay::usual_playback_bytes);
  const Tick tick = log.at();
  v1::Explanation explanation;
  debug::explain(log.playback, {instance, entity, tick, flags.seconds, flags.limit}, explanation);
  if (flags.json) {
    JsonObject json = log.stamp(tick);
    add_message(json, explanation);
    print(log.label(json).line());
  } else {
    print("At " + describe_tick(log.archive, tick) + ", " + describe_explanation(explanation));
  }
  return ExitCode::done;
}

}  // namespace

Command replay_why_command() {
  const auto flags = std::make_shared<WhyFlags>();
  return {.name = "why",
          .summary = "Tell the decisions that led to what an NPC is doing, and what they saw",
          .example = "throng replay why logs --tick 21:14:05 --key warden",
          .options = {flags->log_option(), flags->at_option(), flags->key_option(),
                      flags->id_option(), flags->instance_option(),
                      number_option("--seconds", "How far back to trace (default: 30)", 0,
                                    debug::max_traced_s, flags->seconds),
                      count_option("--limit",
                                   "How many decisions, besides those that began its state and its "
                                   "fight and the last of each kind (default: 12)",
                                   flags->limit),
                      threads_option(flags->threads), json_option(flags->json)},
          .run = [flags] { return tell_why(*flags); }};
}

}  // namespace throng::cli
