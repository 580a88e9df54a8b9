#!/usr/bin/env bash
# Counts 16 queens in 4 shards on a private one-node Slurm cluster, requeuing one task partway.
# Then it tries awkward names, and two counts in one folder.
# It needs Linux, and installs Debian's Slurm packages if they are missing.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:/usr/sbin

if [[ ${1-} != --isolated ]]; then
    if ! type slurmctld slurmd sbatch munged ip &> /dev/null; then
        as_root=$([[ $EUID == 0 ]] || echo sudo)
        $as_root apt-get update -qq
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
            slurmctld slurmd slurm-client munge iproute2 > /dev/null
    fi
    cargo build --quiet --release --bin queens
    # The cluster gets a network of its own, with nothing but loopback in it.
    exec $([[ $EUID == 0 ]] || echo sudo) unshare --net --uts bash slurm/test.sh --isolated \
        "${CARGO_TARGET_DIR:-target}/release/queens"
fi

queens=$2
hostname localhost
ip link set lo up
# Slurm looks up names only once there is some address other than 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
cluster=$(mktemp -d)
chmod 755 "$cluster"
# A space and a percent sign show that names are passed as text.
run="$cluster/100% of 16"
daemons=()

finish() {
    local status=$?
    [[ $status == 0 ]] || tail -n 20 "$cluster"/*.log "$run"/*.log >&2 || true
    timeout 5 scancel --quiet --me 2> /dev/null || true
    kill "${daemons[@]}" 2> /dev/null || true
    wait
    rm -rf "$cluster"
    exit "$status"
}

# await WHAT COMMAND...: polls for up to two minutes.
await() {
    local what=$1 deadline=$((SECONDS + 120))
    shift
    until "$@" &> /dev/null; do
        ((SECONDS < deadline)) || { echo "timed out waiting for $what" >&2 && exit 1; }
        sleep 0.05
    done
}

export SLURM_CONF=$cluster/slurm.conf
trap finish EXIT
mkdir "$cluster/state" "$cluster/spool"
cat > "$SLURM_CONF" <<CONFIG
ClusterName=backtrail
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$cluster/munge.socket
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=localhost Default=YES
CONFIG

(umask 077 && head -c 128 /dev/urandom > "$cluster/munge.key")
munged --foreground --force --key-file="$cluster/munge.key" --socket="$cluster/munge.socket" \
    --pid-file="$cluster/munge.pid" --seed-file="$cluster/munge.seed" &> "$cluster/munge.log" &
daemons+=($!)
await munge test -S "$cluster/munge.socket"
slurmctld -D &> "$cluster/slurmctld.log" &
daemons+=($!)
slurmd -D -N localhost &> "$cluster/slurmd.log" &
daemons+=($!)
node_is_idle() { [[ $(sinfo --noheader --format=%T) == idle ]]; }
await "the node" node_is_idle

jobs=$(slurm/submit.sh --time=10 "$run" 4 "$queens" count 16 --strategy dfs --checkpoint-every 0.05)
task=${jobs% *}_0
saved_steps() { sed -n 's/^steps //p' "$run/shard-0.checkpoint"; }

await "a checkpoint" grep -q '^steps [1-9]' "$run/shard-0.checkpoint"
scontrol requeue "$task"
await "the task to end" grep -q '^stopped' "$run/shard-0.log"
partway=$(saved_steps)
# Slurm would hold a requeued task back for two minutes.
task_is_pending() { [[ $(squeue --noheader --jobs="$task" --format=%T) == PENDING ]]; }
await "the requeue" task_is_pending
scontrol update JobId="$task" StartTime=now

await "the merge" test -f "$run/result"
echo "shard 0 was ended after $partway of $(saved_steps) steps; the total is $(< "$run/result")"
((partway < $(saved_steps)))
[[ $(< "$run/result") == 14772512 ]]

# This program works only under the name of its link.
run="$cluster/a\\b \\\\ %a"
printf '#!/bin/bash\n[[ $0 == */link ]] && exec %q "$@"\n' "$(realpath "$queens")" > "$cluster/program"
chmod +x "$cluster/program"
ln -s program "$cluster/link"
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
slurm/submit.sh "$run" 2 "$cluster/link" count 8 > /dev/null
await "the count of 8" queue_is_empty
[[ $(< "$run/result") == 92 && -s $run/shard-0.log && -s $run/shard-1.log && -f $run/merge.log ]]

# The count of 9 fails on the checkpoints of 8. Neither the old result may stand for it, nor that of
# a count of 8 which ends later.
held=$(slurm/submit.sh --begin=now+1hour "$run" 2 "$cluster/link" count 8)
slurm/submit.sh "$run" 2 "$cluster/link" count 9 > /dev/null
await "the refusal of 9" grep -q '^error' "$run/shard-1.log"
for job in $held; do scontrol update JobId="$job" StartTime=now; done
await "the late merge" grep -q 'another command' "$run/merge.log"
[[ ! -e $run/result ]]
