#!/usr/bin/env bash
# Lints and builds the page, serves it on loopback, and drives it in headless Chromium.
# Needs Node.js 20 or later. Set CHROMIUM to use a browser that is not on PATH, or FIREFOX to the
# path of a Firefox to test in that instead.
set -euo pipefail
cd "$(dirname "$0")"

find_chromium() {
  command -v chromium || command -v chromium-browser || command -v google-chrome
}

if [[ -z ${CHROMIUM:-}${FIREFOX:-} ]] && ! find_chromium >/dev/null; then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
[[ -n ${FIREFOX:-} ]] || CHROMIUM=${CHROMIUM:-$(find_chromium)}
target=wasm32-unknown-unknown
[[ -d $(rustc --print target-libdir --target $target) ]] || rustup target add $target
npm ci --no-audit --no-fund --loglevel=error

npx tsc
cargo fmt --check
cargo clippy --quiet --locked -- -D warnings

# Prints the path of the program that `cargo build "$@"` makes.
build() {
  cargo build --quiet --locked --message-format=json-render-diagnostics "$@" |
    sed -n 's/.*"executable":"\([^"]*\)".*/\1/p'
}
# The tests' profile, so that a build by `cargo test` is used again.
QUEENS=$(cd ../.. && build --profile test --bin queens)
serve=$(build --bin serve)

exec {announcements}< <(exec "$serve" --port 0)
server=$!
trap 'kill $server 2>/dev/null || true' EXIT
read -r -u "$announcements" _ PAGE_URL _

export CHROMIUM PAGE_URL QUEENS
node --test --test-reporter=spec test/page.test.js
