/// Answers requests about past ticks from a log, on a simulation of its own.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "sim/simulation.hpp"
#include "throng/v1/requests.pb.h"

namespace throng::net {

/// Whether only a log can answer it.
bool is_about_past(const v1::Request& request);

/// For one thread. It opens the log when it is first asked, and follows it as it grows.
class Historian {
 public:
  explicit Historian(std::string log);
  ~Historian();

  /// `present` stands in for a tick that the request does not name. Throws an InputError.
  void answer(const v1::Request& request, Tick present, v1::Reply& reply,
              const std::function<bool()>& is_wanted);

 private:
  struct Study;

  std::string log_;
  std::unique_ptr<Study> study_;
};

/// For a request that has `inspect`. Throws an InputError.
void answer_inspection(const sim::Simulation& simulation, const v1::Request& request,
                       v1::Reply& reply);

}  // namespace throng::net
