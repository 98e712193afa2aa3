#!/usr/bin/env bash
# cpp.sh BUILD COMPILER installs the C++ client, builds its example outside the project, and runs it.
set -euo pipefail
example=$(dirname "$0")/../../clients/cpp/example
scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$scratch"' EXIT

cmake --install "$1" --prefix "$scratch/prefix" >/dev/null
cp -r "$example" "$scratch/example"
cmake -S "$scratch/example" -B "$scratch/build" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix" \
  -DCMAKE_CXX_COMPILER="$2" >/dev/null
cmake --build "$scratch/build"

cat >"$scratch/world.yaml" <<'WORLD'
map: {generate: {kind: town, size: 32}}
archetypes: {cat: {brain: roamer}}
spawns: [{archetype: cat, count: 7}]
WORLD
mkfifo "$scratch/out"
"$THRONG_PROGRAM" serve "$scratch/world.yaml" --listen 127.0.0.1:0 >"$scratch/out" &
server=$!
read -r _ _ address <"$scratch/out"

told=$("$scratch/build/example" "$address")
echo "$told"
[[ $told == *"event 1: EVENT_KIND_SPAWNED"*"ada sees 8 entities"* ]]
