#include "net/pages.hpp"

#include <array>

namespace throng::net {

/// Defined in a file that cmake/embed_viewer.cmake writes. It is empty if there is no such file.
std::string_view viewer_file(std::string_view name);

namespace {

struct Page {
  std::string_view path;
  std::string_view file;
  const char* type;
};

constexpr std::array pages{Page{"/", "index.html", "text/html; charset=utf-8"},
                           Page{"/viewer.js", "viewer.js", "text/javascript; charset=utf-8"},
                           Page{"/viewer.css", "viewer.css", "text/css; charset=utf-8"}};

}  // namespace

bool has_viewer() {
  return !viewer_file(pages[0].file).empty();
}

std::optional<WebResponse> find_page(std::string_view path) {
  for (const Page& page : pages) {
    if (page.path == path && has_viewer()) {
      return WebResponse{200, std::string(viewer_file(page.file)), page.type};
    }
  }
  if (path == "/") {
    return WebResponse{200,
                       "Throng\n\nThe viewer was left out of this build. To have it, install Node "
                       "18 or later with npm, and build again.\n"};
  }
  return std::nullopt;
}

}  // namespace throng::net
