#include "e2e/program.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "content/files.hpp"

namespace throng::test {
namespace {

std::vector<char*> to_pointers(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) {
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(std::vector<std::string> variables) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    if (!variable.starts_with("THRONG_") || variable.starts_with("THRONG_CACHE=")) {
      variables.emplace_back(variable);
    }
  }
  return variables;
}

/// In the child, between fork and exec.
void prepare_child(const Launch& launch, const std::string& out, const std::string& err) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::dup2(::open(out.c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  ::dup2(::open(err.c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  if (std::array<int, 2> ends{}; launch.has_closed_pipe && ::pipe2(ends.data(), O_CLOEXEC) == 0) {
    ::dup2(ends[1], STDOUT_FILENO);
  }
  for (const auto& [resource, most] :
       {std::pair{RLIMIT_FSIZE, launch.max_file_bytes},
        {RLIMIT_DATA, THRONG_CAN_CAP_MEMORY ? launch.max_data_bytes : 0},
        {RLIMIT_CPU, launch.max_cpu_s}}) {
    if (const rlimit limit{most, most}; most > 0) {
      ::setrlimit(resource, &limit);
    }
  }
}

nlohmann::ordered_json field_of(const std::string& line, const std::string& path) {
  using Value = nlohmann::ordered_json;
  return Value::parse(line).at(Value::json_pointer(path.empty() ? "" : "/" + path));
}

}  // namespace

Program::Program(const Arguments& arguments, const Launch& launch) {
  const std::string out = folder_.write("out", "");
  const std::string err = folder_.write("err", "");
  Arguments words{launch.program.empty() ? THRONG_PROGRAM : launch.program};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<std::string> variables = environment_with(launch.variables);
  const std::vector<char*> argv = to_pointers(words);
  const std::vector<char*> envp = to_pointers(variables);
  process_ = ::fork();
  if (process_ < 0) {
    throw std::runtime_error("cannot start a process");
  }
  if (process_ == 0) {
    prepare_child(launch, launch.stdout_path.empty() ? out : launch.stdout_path, err);
    ::execve(argv[0], argv.data(), envp.data());
    ::_exit(127);
  }
}

Program::~Program() {
  if (!has_ended(WNOHANG)) {
    ::kill(process_, SIGKILL);
    has_ended(0);
  }
}

bool Program::has_ended(int wait_options) {
  rusage usage{};
  if (int status = 0;
      process_ != 0 && ::wait4(process_, &status, wait_options, &usage) == process_) {
    outcome_.code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    for (const timeval time : {usage.ru_utime, usage.ru_stime}) {
      outcome_.cpu_s += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
    outcome_.peak_bytes = 1024 * static_cast<std::uint64_t>(usage.ru_maxrss);
    process_ = 0;
  }
  return process_ == 0;
}

std::string Program::wait_for(const std::string& text) {
  while (true) {
    const bool is_last_look = has_ended(WNOHANG);
    std::string all = content::read_file(folder_.path("err"));
    all += content::read_file(folder_.path("out"));
    const std::size_t at = all.find(text);
    if (const std::size_t end = all.find('\n', at); end != std::string::npos) {
      return all.substr(at + text.size(), end - at - text.size());
    }
    if (is_last_look) {
      throw std::runtime_error(all.append("it ended without writing: ").append(text));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

Outcome Program::finish() {
  has_ended(0);
  outcome_.out = content::read_file(folder_.path("out"));
  outcome_.err = content::read_file(folder_.path("err"));
  return outcome_;
}

std::string Program::log() const {
  return content::read_file(folder_.path("err"));
}

void Program::signal(int signal) {
  if (!has_ended(WNOHANG)) {
    ::kill(process_, signal);
  }
}

Outcome Program::stop(int signal) {
  this->signal(signal);
  return finish();
}

std::string program_path() {
  return THRONG_PROGRAM;
}

Outcome run_throng(const Arguments& arguments, const Launch& launch) {
  return Program(arguments, launch).finish();
}

Json::Json(const std::string& line) : line_(field_of(line, "").dump()) {}

std::uint64_t Json::count(const std::string& path) const {
  return field_of(line_, path).get<std::uint64_t>();
}

double Json::number(const std::string& path) const {
  return field_of(line_, path).get<double>();
}

std::string Json::text(const std::string& path) const {
  return field_of(line_, path).get<std::string>();
}

bool Json::flag(const std::string& path) const {
  return field_of(line_, path).get<bool>();
}

std::size_t Json::size(const std::string& path) const {
  return field_of(line_, path).size();
}

std::string Json::names() const {
  const nlohmann::ordered_json object = field_of(line_, "");
  std::string names;
  for (const auto& field : object.items()) {
    names += (names.empty() ? "" : " ") + field.key();
  }
  return names;
}

std::vector<Json> json_lines(const std::string& text) {
  std::vector<Json> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.emplace_back(line);
  }
  return lines;
}

Json run_for_json(Arguments arguments) {
  arguments.emplace_back("--json");
  const Outcome outcome = run_throng(arguments);
  if (outcome.code != 0) {
    throw std::runtime_error("exit " + std::to_string(outcome.code) + ": " + outcome.err +
                             outcome.out);
  }
  return Json(outcome.out);
}

}  // namespace throng::test
