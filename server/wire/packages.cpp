#include "wire/packages.hpp"
#include "wire/command_fields.hpp"

namespace throng::wire {

void encode(const sim::Package& package, v1::Package& out) {
  out.set_main(package.main);
  for (const auto& [name, text] : package.files) {
    v1::PackageFile& file = *out.add_files();
    file.set_name(name);
    file.set_text(text);
  }
  out.set_map(package.map);
  out.mutable_instance_maps()->insert(package.instance_maps.begin(), package.instance_maps.end());
}

sim::Package decode(const v1::Package& message) {
  sim::Package package{
      .main = message.main(),
      .map = message.map(),
      .instance_maps = {message.instance_maps().begin(), message.instance_maps().end()}};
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

sim::CreateInstance read_action(const v1::CreateInstance& message) {
  return {message.world(), when(message.has_seed(), message.seed())};
}

sim::ResetInstance read_action(const v1::ResetInstance& message) {
  return {when(message.has_seed(), message.seed())};
}

void write_action(const sim::CreateInstance& action, v1::Command& command) {
  command.mutable_create_instance()->set_world(action.world);
  put(action.seed, *command.mutable_create_instance(), &v1::CreateInstance::set_seed);
}

void write_action(const sim::ResetInstance& action, v1::Command& command) {
  put(action.seed, *command.mutable_reset_instance(), &v1::ResetInstance::set_seed);
}

void write_action(const sim::DestroyInstance& /*action*/, v1::Command& command) {
  command.mutable_destroy_instance();
}

}  // namespace throng::wire
