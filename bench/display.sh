# shellcheck shell=bash
# Moves into a scratch folder with an X server of its own. Both go when the script ends.
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -r "$scratch"' EXIT
cd "$scratch" || exit
unset WAYLAND_DISPLAY
Xvfb -displayfd 3 -screen 0 1920x1080x24 -noreset 3>display 2>/dev/null &
# shellcheck disable=SC2034
server=$!
until [[ -s display ]]; do sleep 0.05; done
DISPLAY=:$(<display)
export DISPLAY
