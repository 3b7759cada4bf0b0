#!/usr/bin/env bash
# Fills the local database, and starts the service. Arguments go to `wrangler dev`.
set -euo pipefail
cd "$(dirname "$0")"
state="${STATE_DIR:-.wrangler/state}"

CI=true npx wrangler d1 migrations apply DB --local --persist-to "$state"
exec npx wrangler dev --persist-to "$state" --var "ACCESS_TOKEN:${ACCESS_TOKEN:-local}" "$@"
