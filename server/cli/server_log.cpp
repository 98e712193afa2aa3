#include "cli/server_log.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "cli/json_object.hpp"
#include "cli/output.hpp"
#include "net/absences.hpp"
#include "sim/reload.hpp"

namespace throng::cli {
namespace {

class JsonLines final : public spdlog::formatter {
 public:
  void format(const spdlog::details::log_msg& message, spdlog::memory_buf_t& out) override {
    spdlog::memory_buf_t time;
    clock_.format(message, time);
    const spdlog::string_view_t level = spdlog::level::to_string_view(message.level);
    const std::string line = JsonObject()
                                 .text("time", {time.data(), time.size()})
                                 .text("level", {level.data(), level.size()})
                                 .text("message", {message.payload.data(), message.payload.size()})
                                 .line();
    out.append(line.data(), line.data() + line.size());
  }

  std::unique_ptr<formatter> clone() const override { return std::make_unique<JsonLines>(); }

 private:
  spdlog::pattern_formatter clock_{"%Y-%m-%dT%H:%M:%S.%eZ", spdlog::pattern_time_type::utc, ""};
};

}  // namespace

std::shared_ptr<spdlog::logger> open_server_log(bool as_json) {
  auto log =
      std::make_shared<spdlog::logger>("serve", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  log->set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
  if (as_json) {
    log->set_formatter(std::make_unique<JsonLines>());
    divert_notes([log](std::string_view line) {
      const bool is_warning = line.find("warning: ") != std::string_view::npos;
      log->log(line.starts_with("error: ") ? spdlog::level::err
               : is_warning                ? spdlog::level::warn
                                           : spdlog::level::info,
               line);
    });
  }
  return log;
}

net::Notify ration_notices(spdlog::logger& log) {
  using Clock = std::chrono::steady_clock;
  constexpr int per_minute = 20;
  struct Ration {
    Clock::time_point since = Clock::now();
    int count = 0;
  };
  return [&log, ration = std::make_shared<Ration>()](const std::string& notice) {
    if (Clock::now() - ration->since > std::chrono::minutes(1)) {
      *ration = {};
    }
    if (++ration->count <= per_minute) {
      log.warn("{}{}", notice,
               ration->count == per_minute ? " (no more of these this minute)" : "");
    }
  };
}

void log_tick(const replay::TickInputs& inputs, const sim::TickReport& report,
              spdlog::logger& log) {
  for (const replay::BatchOrigin& batch : inputs.batches) {
    if (batch.number == 0 && batch.sender.starts_with(net::grace_label)) {
      log.info("{} has run out at tick {}, and its {} actors leave", batch.sender, raw(report.tick),
               batch.commands);
    }
  }
  for (std::size_t index = 0; index < inputs.commands.size(); ++index) {
    const auto* reload = std::get_if<sim::Reload>(&inputs.commands[index].action);
    const std::string& refusal = report.results[index].refusal;
    if (reload != nullptr && refusal.empty()) {
      log.info("reloaded the world at tick {}", raw(report.tick));
    } else if (reload != nullptr) {
      log.warn("refused a reload at tick {}, and the world runs on:\n{}", raw(report.tick),
               refusal);
    }
    if (const auto* letter = std::get_if<sim::BorderLetter>(&inputs.commands[index].action);
        letter != nullptr && !refusal.empty()) {
      log.warn("refused letter {} from '{}' at tick {}: {}", letter->number, letter->from,
               raw(report.tick), refusal);
    }
    // Those of files on the disk were shown as the files were read.
    if (reload != nullptr && reload->prepared && !reload->files.empty()) {
      for (const std::string& warning : reload->prepared->warnings) {
        note(warning);
      }
    }
  }
}

}  // namespace throng::cli
