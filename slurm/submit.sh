#!/usr/bin/env bash
# Submits a count as a Slurm job array of shards, and a job that merges them. See docs/slurm.md.
set -euo pipefail

usage() {
    cat >&2 <<'USAGE'
usage: submit.sh [--SBATCH-OPTION=VALUE]... FOLDER SHARDS PROGRAM ARGUMENT...

  slurm/submit.sh --time=12:00:00 --cpus-per-task=8 q24 16 target/release/queens count 24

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
program=$(type -P -- "$3") || {
    echo "submit.sh: $3 is not a program" >&2
    exit 2
}
shift 3
mkdir -p -- "$folder"
folder=$(realpath -- "$folder")
# Links are not followed, as a program may act on the name that it is called by.
[[ $program == /* ]] || program=$PWD/$program

# A result is only ever that of the latest command.
command=$(printf '%q ' "$shards" "$program" "$@")
printf '%s\n' "$command" > "$folder/command"
rm -f -- "$folder/result" "$folder/merge.log"

# Slurm expands % in the name of a log. If the name has a backslash it expands nothing, so the tasks
# share one log for Slurm's messages, and open their own.
logs=${folder//%/%%} task_log=shard-%a.log
[[ $folder != *\\* ]] || logs=${folder//\\/\\\\} task_log=slurm.log

# The jobs get every name as an argument, so no text of the user's is read as shell code.
array=$(sbatch --parsable --job-name=shard --array="0-$((shards - 1))" --requeue \
    --output="$logs/$task_log" --open-mode=append "${options[@]}" \
    /dev/stdin "$folder" "$shards" "$program" "$@" <<'TASK'
#!/bin/sh
folder=$1 shards=$2 index=$SLURM_ARRAY_TASK_ID
shift 2
case $folder in *\\*) exec >> "$folder/shard-$index.log" 2>&1 ;; esac
# With exec the program itself gets Slurm's SIGTERM, and saves.
exec "$@" --shard "$index/$shards" --checkpoint "$folder/shard-$index.checkpoint" \
    --threads "${SLURM_CPUS_PER_TASK:-1}"
TASK
)
array=${array%%;*}

merge=$(sbatch --parsable --job-name=merge --output="$logs/merge.log" "${options[@]}" \
    --array=0 --cpus-per-task=1 --dependency="afterok:$array" --kill-on-invalid-dep=yes \
    /dev/stdin "$folder" "$program" "$command" <<'MERGE'
#!/bin/sh
"$2" merge "$1"/shard-*.checkpoint > "$1/result.part" || exit
if [ "$(cat "$1/command")" != "$3" ]; then
    echo "no result: another command has since been submitted to this folder" >&2
    exit 1
fi
mv "$1/result.part" "$1/result"
MERGE
)
echo "$array ${merge%%;*}"
