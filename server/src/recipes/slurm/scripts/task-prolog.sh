#!/bin/bash
# Slurm runs this before each task, as the task's user. It numbers a node's GPUs from 0, but they are only some of the
# machine's, so this turns its numbers into the names of those that HTCondor gave the slot.
etc=${SLURM_CONF%/*}

devices=()
for index in ${CUDA_VISIBLE_DEVICES//,/ }; do
  if [[ -r $etc/name-of-gpu$index ]]; then devices+=("$(<"$etc/name-of-gpu$index")"); fi
done
(IFS=, && echo "export CUDA_VISIBLE_DEVICES=${devices[*]}")

if [[ -s $etc/site-task-prolog ]]; then exec "$(<"$etc/site-task-prolog")"; fi
