#!/usr/bin/env bash
# Runs one campaign as a Slurm job array, a shard a task. The array must count from 0.
#
#   sbatch --array=0-7 slurm.sh FOLDER FUZZ-ARGUMENTS...
#   sbatch --array=0-7 slurm.sh night maze my.cpp --seed 7 --time 8h --keep-going
#
# FOLDER must be on a file system that all nodes share.
#SBATCH --job-name=boardfuzz
#SBATCH --requeue
#SBATCH --open-mode=append
set -uo pipefail
folder=$1
shift

boardfuzz fuzz "$@" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
    --campaign "$folder/shard-$SLURM_ARRAY_TASK_ID" --corpus "$folder/corpus"
status=$?

# Slurm itself requeues a task that was preempted or lost its node. This covers one that was
# killed alone (128 + 9). Either way the shard resumes from its checkpoint.
if ((status == 137)); then
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
# Status 1 is a finding, not a failed job.
((status <= 1))
