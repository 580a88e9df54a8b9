# Sourced by the scripts here that run several checks.
set -euo pipefail
cd "$(dirname "$0")/.."

step() {
    echo "=== [${SECONDS}s] $*"
    "$@"
}
