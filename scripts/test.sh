#!/usr/bin/env bash
# Everything that CI checks. Run it through `npm test`, which provides the tools.
set -euo pipefail
step() { printf '\n== %s\n' "$1"; }

step "pkg/ is fresh"
node scripts/stamp.ts

step "NOTICE.md is fresh"
node scripts/notice.ts | diff NOTICE.md -

step "Browser"
source scripts/browser.sh

step "Build"
node scripts/bundle.ts --out target/package

step "Lints and types"
cargo fmt --check
rustfmt --check --edition 2024 fuzz/targets/*.rs
cargo clippy --quiet --all-targets -- -D warnings
cargo clippy --quiet --all-targets --target wasm32-unknown-unknown -- -D warnings
biome ci --error-on-warnings
tsc
tsc --project examples/worker

step "Rust tests"
cargo test --quiet
wasm-pack test --mode no-install --node -- --test wasm
WASM_BINDGEN_USE_BROWSER=1 wasm-pack test --mode no-install --headless --chrome --chromedriver "$(command -v chromedriver)" -- --test wasm

step "JavaScript tests"
node --test --test-reporter=spec --test-concurrency=2 'tests/**/*.test.js'
