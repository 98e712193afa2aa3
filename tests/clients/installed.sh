#!/usr/bin/env bash
# installed.sh BUILD installs the program, and has it test and serve an example that came with it.
set -euo pipefail
scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$scratch"' EXIT

cmake --install "$1" --component server --prefix "$scratch" >/dev/null
cd "$scratch"
[[ $(bin/throng --version) == "throng "*"protocol "*"format "*"rules "* ]]
[[ -f share/doc/throng/docs/install.md ]]
bin/throng test share/throng/examples/bear

mkfifo out
bin/throng serve share/throng/examples/bear/world.yaml --listen 127.0.0.1:0 >out &
server=$!
exec 3<out
read -r -u 3 _ _ address
[[ $(bin/throng watch --connect "$address" --updates 1 --json) == *'"npcs":'[1-9]* ]]
