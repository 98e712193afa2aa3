/// Answers questions about a world's ground, from a view of it.
#pragma once

#include <memory>

#include "sim/view.hpp"
#include "throng/v1/requests.pb.h"

namespace throng::net {

/// Whether any role may ask it, and a view can answer it.
bool is_query(const v1::Request& request);

/// It holds only scratch space and caches, and is for one thread.
class Scout {
 public:
  Scout();
  ~Scout();

  /// `main` is the main world's content. Throws an InputError.
  void answer(const v1::Request& request, const sim::View& view, const sim::Content& main,
              v1::Reply& reply);

 private:
  struct Tools;
  std::unique_ptr<Tools> tools_;
};

}  // namespace throng::net
