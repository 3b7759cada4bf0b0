#!/usr/bin/env bash
# Fuzzes each target, or those named, for SECONDS_EACH seconds (60). Run it through `npm run fuzz`.
set -euo pipefail
command -v cargo-fuzz >/dev/null || cargo install --locked --root .tools cargo-fuzz

for target in ${@:-$(cargo fuzz list)}; do
  mkdir -p "fuzz/corpus/$target"
  seeds=()
  [ -d "fuzz/seeds/$target" ] && seeds=("fuzz/seeds/$target")
  # The crate has no unsafe code for a sanitizer to check, and without one stable Rust will do.
  cargo fuzz run --sanitizer none "$target" "fuzz/corpus/$target" "${seeds[@]}" -- \
    -max_total_time="${SECONDS_EACH:-60}" -timeout=20 -print_final_stats=1
done
