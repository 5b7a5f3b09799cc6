#!/usr/bin/env bash
# with_slurm.sh STATE COMMAND...: run COMMAND beside a one-node SLURM that keeps its files in STATE.
# Start it in new network, mount, UTS and PID namespaces, as test_slurm.py does: the daemons then
# see no network and end with it.
set -euo pipefail
[ $$ = 1 ] || { echo "run this under unshare" >&2; exit 2; }
state=$1
shift
mkdir -p "$state"/{etc,controller,node}

# SLURM will not resolve an address while 127.0.0.1 is the only one.
ip link set lo up
ip address add 127.0.0.2/8 dev lo
hostname localhost

cat > "$state/etc/slurm.conf" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/controller.pid
SlurmdPidFile=$state/node.pid
SlurmctldLogFile=$state/controller.log
SlurmdLogFile=$state/node.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
# The executor drops SLURM_CONF inside jobs, so the file must be in the usual place.
mount --bind "$state/etc" /etc/slurm

mount -t tmpfs tmpfs /run
mkdir /run/munge
mungekey --create --keyfile "$state/munge.key"
munged --force --key-file "$state/munge.key" --log-file "$state/munge.log" \
    --pid-file "$state/munge.pid" --seed-file "$state/munge.seed"
slurmctld
slurmd -N localhost
for _ in $(seq 30); do
    [ "$(sinfo --noheader --format %T)" = idle ] && break
    sleep 1
done
"$@"
