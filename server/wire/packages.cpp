#include "wire/packages.hpp"

namespace throng::wire {

void encode(const sim::Package& package, v1::Package& out) {
  out.set_main(package.main);
  for (const auto& [name, text] : package.files) {
    v1::PackageFile& file = *out.add_files();
    file.set_name(name);
    file.set_text(text);
  }
  out.set_map(package.map);
}

sim::Package decode(const v1::Package& message) {
  sim::Package package{.main = message.main(), .map = message.map()};
  for (const v1::PackageFile& file : message.files()) {
    package.files[file.name()] = file.text();
  }
  return package;
}

sim::Reload read_action(const v1::Reload& message) {
  sim::Reload reload{.path = message.path(),
                     .files = {message.files().begin(), message.files().end()}};
  if (message.has_package()) {
    reload.package = std::make_shared<const sim::Package>(decode(message.package()));
  }
  return reload;
}

void write_action(const sim::Reload& action, v1::Command& command) {
  v1::Reload& out = *command.mutable_reload();
  out.set_path(action.path);
  out.mutable_files()->insert(action.files.begin(), action.files.end());
  if (action.package) {
    encode(*action.package, *out.mutable_package());
  }
}

}  // namespace throng::wire
