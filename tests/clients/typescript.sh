#!/usr/bin/env bash
# typescript.sh SCRIPT runs one of the TypeScript client's npm scripts, with its packages installed.
set -euo pipefail
cd "$(dirname "$0")/../../clients/typescript"

[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --silent --no-audit --no-fund
npm run --silent "$1"
