#!/usr/bin/env bash
# Runs a command with the development tools on PATH, first installing any that are missing.
# Tools that the machine lacks go into .tools, and later runs reuse them.
set -euo pipefail
cd "$(dirname "$0")/.."

tools="$PWD/.tools"
export PATH="$tools/bin:$tools/conda/bin:$PWD/node_modules/.bin:$PATH"
export WRANGLER_SEND_METRICS=false CLOUDFLARE_CF_FETCH_ENABLED=false

has() { command -v "$1" >/dev/null; }
has_wasm_target() { has rustc && [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; }
has_current_node() { has node && node -e 'process.exit(+(parseInt(process.versions.node) < 24))'; }
fail() { echo "set-up: $*" >&2; exit 1; }

has_wasm_target || { has rustup && rustup target add wasm32-unknown-unknown 2>/dev/null; } || true

missing=()
has_wasm_target || missing+=(rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0)
has_current_node || missing+=(nodejs=24)
conda=$(command -v micromamba || command -v conda || true)
has wasm-pack || [ -z "$conda" ] || missing+=(wasm-pack)
if [ ${#missing[@]} -gt 0 ]; then
  [ -n "$conda" ] || fail "install Node 24 and Rust with its wasm32-unknown-unknown target, or micromamba to fetch them"
  action=create
  [ -d "$tools/conda/conda-meta" ] && action=install
  "$conda" "$action" --yes --quiet --prefix "$tools/conda" --override-channels --channel conda-forge "${missing[@]}"
  hash -r
fi
# conda's Rust expects an activated environment to name its linker.
if [ -x "$tools/conda/bin/rustc" ]; then
  export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=gcc CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=gcc
fi

has wasm-pack || cargo install --locked --root "$tools" wasm-pack
bindgen=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $bindgen" ]; then
  cargo install --locked --root "$tools" wasm-bindgen-cli --version "$bindgen"
fi

cmp -s package-lock.json node_modules/.installed-lock.json || {
  npm ci --loglevel=error
  cp package-lock.json node_modules/.installed-lock.json
}

exec "$@"
