/// The part of a navmesh file that holds what the map was baked with and from.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/bytes.hpp"
#include "nav/baking/map.hpp"

namespace throng::nav {

/// A u32 count, then the items of a string or a vector.
template <typename List>
void append_counted(std::string& out, const List& list) {
  append_value(out, static_cast<std::uint32_t>(list.size()));
  out += bytes_of(std::span(list.data(), list.size()));
}

inline std::string_view take_counted_bytes(ByteReader& reader, std::string_view what) {
  return reader.take(reader.value<std::uint32_t>(what), 1, what);
}

/// Writes the map's settings and level.
void append_source(std::string& out, const Map& map);

/// Reads them into the map, and checks them. Throws an InputError.
void take_source(ByteReader& reader, Map& map);

}  // namespace throng::nav
