#!/usr/bin/env bash
# Renders each reference case as a whole clip, into a folder of its own that play.py takes.
# Usage: render-cases.sh TARGET FONT_FOLDER
set -euo pipefail
target=$1
fonts=$2
references=$(dirname "$(readlink -f "$0")")/../References

# Lists a case that the formats refuse in .refused. Any other failure is one.
refused() {
  grep -q 'vector formats cannot hold' "$1/warnings" || { cat "$1/warnings" >&2 && return 1; }
  basename "$1" >>"$target/.refused"
  rm -r "$1"
}

reference() {
  local folder=$target/${1/\//-} arguments=()
  shift
  mkdir -p "$folder"
  while [ $# -gt 0 ]; do
    if [ "$1" = --at ]; then
      shift
      echo "$1" >"$folder/moment"
    else
      arguments+=("$1")
    fi
    shift
  done
  textfx "${arguments[@]}" --no-system-fonts --font-dir "$fonts" --quiet \
    -o "$folder/frames/" -o "$folder/clip.svg" -o "$folder/clip.json" 2>"$folder/warnings" ||
    refused "$folder"
}

cd "$references/inputs"
# shellcheck source=/dev/null
source ../cases.sh
reference compositing render --scene ../../Players/compositing.json
reference blends render --scene ../../Players/blends.json --allow player
reference mirror render --scene ../../Players/mirror.json
reference clear-cards/apart render --scene ../../Players/cards-apart.json --at 1.3
reference counter render '{{count}}' --count 0..500 --size 160x64 --font-size 40 --duration 2
reference rise-and-fade render 'Go on now' --effect rise --effect fade --size 160x64 --font-size 24
reference wave-and-glow render 'Go on now' --effect wave --glow 6 --size 160x64 --font-size 24
reference wipe-and-shadow render 'Go on now' --effect wipe --shadow '2 2 6 red' --size 160x64
for name in fade push iris wipe; do
  reference "clear-cards/$name" render --scene ../../Players/clear-cards.json \
    --set "transition=$name" --at 1.2
done
