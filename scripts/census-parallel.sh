#!/bin/sh
# Runs a census in shards with GNU parallel, and merges them into FOLDER/census.json.
# If a shard fails, the merge says what is missing, and the same command runs just that.
# Options for parallel go in the variable PARALLEL, as in PARALLEL='--jobs 4'.
set -eu
if [ $# -lt 3 ]; then
  echo "usage: $0 SHARDS FOLDER --count N [other options of lifelab census]" >&2
  exit 2
fi
shards=$1 folder=$2
shift 2
mkdir -p "$folder"

status=0
seq "$shards" | parallel --quote --line-buffer --tagstring 'shard {}:' \
  lifelab census "$@" --threads 1 --shard "{}/$shards" -o "$folder/shard-{}-of-$shards.json" || status=1
lifelab census --merge "$folder"/shard-*-of-"$shards".json -o "$folder/census.json"
exit "$status"
