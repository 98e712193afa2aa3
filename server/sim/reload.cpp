#include "sim/reload.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/files.hpp"
#include "core/error.hpp"
#include "sim/content.hpp"
#include "sim/documents.hpp"

namespace throng::sim {
namespace {

void check_form(const Reload& reload) {
  const int forms =
      (reload.path.empty() ? 0 : 1) + (reload.files.empty() ? 0 : 1) + (reload.package ? 1 : 0);
  if (forms > 1) {
    throw InputError("a reload takes just one of path, files and package");
  }
  if (!reload.has_bytes()) {
    throw InputError("the reload's files could not be read");
  }
}

void check_patch(const Reload& reload, const Content& current, const LoadedWorld& next) {
  for (const auto& [name, text] : reload.files) {
    if (content::position_of(next.names, name) == next.names.size()) {
      throw InputError("files: " + content::unknown_name("file of this world", name, next.names));
    }
  }
  if (!reload.package && next.content->map_key != current.map_key) {
    throw InputError(
        "files: 'map' has changed, and a level cannot be baked from these; change the server's own "
        "files, and reload with none");
  }
}

template <typename Load>
std::shared_ptr<const PreparedReload> attempt(const std::shared_ptr<const Content>& current,
                                              const Load& load) {
  PreparedReload prepared{current};
  try {
    LoadedWorld next = load();
    if (next.content->tick_rate != current->tick_rate) {
      throw InputError(fmt::format(
          "{}: the world runs at a tick_rate of {}, and its timers count ticks, so that cannot "
          "become {}; put it back, or start a new world",
          next.package->main, current->tick_rate, next.content->tick_rate));
    }
    prepared.to = std::move(next.content);
    prepared.warnings = std::move(next.summary.warnings);
  } catch (const InputError& error) {
    prepared.refusal = content::as_utf8(error.what());
  } catch (const EnvironmentError& error) {
    prepared.refusal = content::as_utf8(error.what());
  }
  return std::make_shared<const PreparedReload>(std::move(prepared));
}

void read_into(Reload& reload, const std::shared_ptr<const Content>& current,
               const WorldReader& read) {
  reload.prepared = attempt(current, [&] { return read(reload.path); });
  if (const auto& next = reload.prepared->to) {
    const Package& whole = *next->package;
    reload.path.clear();
    reload.package =
        whole.map == current->package->map && whole.instance_maps == current->package->instance_maps
            ? std::make_shared<const Package>(Package{whole.main, whole.files})
            : next->package;
  }
}

}  // namespace

Package patched(const Package& package, const Reload& reload) {
  Package next = reload.package ? *reload.package : package;
  if (next.map.empty()) {
    next.map = package.map;
    next.instance_maps.insert(package.instance_maps.begin(), package.instance_maps.end());
  }
  if (const auto stock = package.files.find(std::string(stock_brains_name));
      stock != package.files.end()) {
    next.files.insert(*stock);
  }
  for (const auto& [name, text] : reload.files) {
    next.files[name] = text;
  }
  return next;
}

std::shared_ptr<const PreparedReload> prepare(const Reload& reload,
                                              const std::shared_ptr<const Content>& current) {
  if (reload.prepared && reload.prepared->from.lock() == current) {
    return reload.prepared;
  }
  return attempt(current, [&] {
    check_form(reload);
    LoadedWorld next = load_package(patched(*current->package, reload));
    check_patch(reload, *current, next);
    return next;
  });
}

Command reload_to(const LoadedWorld& next, const std::shared_ptr<const Content>& current) {
  Reload reload;
  read_into(reload, current, [&](const std::string& /*path*/) { return next; });
  if (!reload.prepared->to) {
    throw InputError(reload.prepared->refusal);
  }
  return {std::move(reload)};
}

void prepare_reloads(std::vector<Command>& commands, std::shared_ptr<const Content> current,
                     const WorldReader& read) {
  for (Command& command : commands) {
    auto* reload = std::get_if<Reload>(&command.action);
    if (reload == nullptr || !command.instance.empty()) {
      continue;
    }
    if (reload->has_bytes()) {
      reload->prepared = prepare(*reload, current);
    } else {
      read_into(*reload, current, read);
    }
    current = reload->prepared->to ? reload->prepared->to : current;
  }
}

}  // namespace throng::sim
