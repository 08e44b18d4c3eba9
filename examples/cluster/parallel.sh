#!/usr/bin/env bash
# Runs one campaign as shards under GNU parallel. Run it again to resume.
#
#   parallel.sh FOLDER SHARDS FUZZ-ARGUMENTS...
#   parallel.sh night 8 maze my.cpp --seed 7 --cases 100000000 --keep-going
#
# For several machines that share this folder: export PARALLEL='--sshloginfile nodes --workdir .'
set -euo pipefail
folder=$1 shards=$2
shift 2

# Status 1 is a finding, not a failed job.
# shellcheck disable=SC2016
seq 0 $((shards - 1)) | parallel --quote --line-buffer --tagstring 'shard {}:' \
    bash -c 'boardfuzz fuzz "$@" || (($? == 1))' shard "$@" \
    --jobs 1 --shard "{}/$shards" --campaign "$folder/shard-{}" --corpus "$folder/corpus"

boardfuzz status "$folder"
