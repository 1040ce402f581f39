#!/bin/sh
# The kit's entry point: pack.mjs copies it to .kit/run. It unpacks the archives beside it when they are new.
set -eu
kit=$(cd "$(dirname "$0")" && pwd)
home=${XDG_CACHE_HOME:-$HOME/.cache}/vrdx-kit/$(printf %s "$kit" | cksum | cut -d ' ' -f 1)
root=$home/root

mkdir -p "$home"
(
  flock 9
  if ! cmp -s "$kit/id" "$home/id"; then
    rm -rf "$root" "$home/id"
    mkdir "$root"
    jobs=
    for archive in "$kit"/*.tar.gz; do
      tar --no-same-owner -xzf "$archive" -C "$root" &
      jobs="$jobs $!"
    done
    for job in $jobs; do wait "$job"; done
    cp "$kit/id" "$home/id"
  fi
) 9>"$home/lock"

export PATH="$root/bin:$PATH"
export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$root/lib"

command=${1:-}
[ $# -eq 0 ] || shift
case $command in
  vrdx) exec node "$root/apps/cli/bin/vrdx.js" "$@" ;;
  conformance) exec node "$root/packages/conformance/dist/node/main.js" "$@" ;;
  compare) exec node "$root/tools/kit/dist/compare.js" "$@" ;;
  sweep) exec node "$root/tools/kit/dist/sweep.js" "$@" ;;
  node) exec node --import "$root/tools/kit/dist/resolve.js" "$@" ;;
esac
cat >&2 <<END
Usage: $0 <command> [arguments]
  vrdx         the vrdx command
  conformance  the conformance suite
  compare      vrdx against its peers, as JSON
  sweep        autotune's choices against a sweep of the tuning space
  node         Node, for a script that imports @vrdx packages
END
exit 2
