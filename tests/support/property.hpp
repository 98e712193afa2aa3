/// RapidCheck properties with a fixed seed, so that a failure comes back on every run.
#pragma once

#include <rapidcheck.h>

#include <sstream>
#include <utility>

#include "support/catch.hpp"

namespace throng::test {

template <typename Property>
void check_property(Property&& property) {
  rc::detail::TestParams params;
  params.seed = 20;
  params.maxSuccess = 200;
  const rc::detail::TestResult result = rc::detail::checkTestable(
      std::forward<Property>(property), rc::detail::TestMetadata(), params);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  INFO(message.str());
  REQUIRE(result.is<rc::detail::SuccessResult>());
}

}  // namespace throng::test
