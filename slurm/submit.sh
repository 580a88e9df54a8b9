#!/usr/bin/env bash
# Submits a count as a Slurm job array of shards, and a job that merges them. See docs/slurm.md.
set -euo pipefail

usage() {
    cat >&2 <<'USAGE'
usage: submit.sh [--SBATCH-OPTION=VALUE]... FOLDER SHARDS PROGRAM ARGUMENT...

  slurm/submit.sh --time=12:00:00 --cpus-per-task=8 q24 16 target/release/examples/queens count 24

Each task runs   PROGRAM ARGUMENT... --shard I/SHARDS --checkpoint FILE --threads CPUS
and the last job PROGRAM merge FILE... > FOLDER/result
The same command again resumes the shards that are unfinished. It prints the two job ids.
USAGE
    exit 2
}

options=()
while [[ ${1-} == --*=* ]]; do
    options+=("$1")
    shift
done
[[ $# -ge 3 && $1 != -* && $2 =~ ^[1-9][0-9]{0,6}$ ]] || usage
folder=$1 shards=$2
program=$(command -v -- "$3") || {
    echo "submit.sh: $3 is not a program" >&2
    exit 2
}
shift 3
mkdir -p -- "$folder"
folder=$(realpath -- "$folder") program=$(realpath -- "$program")
# Slurm expands % in the names of logs.
logs=${folder//%/%%}

# The jobs get every name as an argument, so no text of the user's is read as shell code.
array=$(sbatch --parsable --job-name=shard --array="0-$((shards - 1))" --requeue \
    --output="$logs/shard-%a.log" --open-mode=append "${options[@]}" \
    /dev/stdin "$folder" "$shards" "$program" "$@" <<'TASK'
#!/bin/sh
folder=$1 shards=$2 index=$SLURM_ARRAY_TASK_ID
shift 2
# With exec the program itself gets Slurm's SIGTERM, and saves.
exec "$@" --shard "$index/$shards" --checkpoint "$folder/shard-$index.checkpoint" \
    --threads "${SLURM_CPUS_PER_TASK:-1}"
TASK
)
array=${array%%;*}

merge=$(sbatch --parsable --job-name=merge --output="$logs/merge.log" "${options[@]}" \
    --array=0 --cpus-per-task=1 --dependency="afterok:$array" --kill-on-invalid-dep=yes \
    /dev/stdin "$folder" "$program" <<'MERGE'
#!/bin/sh
"$2" merge "$1"/shard-*.checkpoint > "$1/result.part" && mv "$1/result.part" "$1/result"
MERGE
)
echo "$array ${merge%%;*}"
