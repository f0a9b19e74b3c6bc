#!/bin/sh
# Submits a census as a Slurm job array, and a job that then merges its shards into FOLDER/census.json.
# If a shard fails or runs out of time, FOLDER/merge.log says what is missing, and the same command runs just that.
# Options for sbatch go in its variables, as in SBATCH_PARTITION=long SBATCH_TIMELIMIT=8:00:00.
# The nodes must see FOLDER, and have lifelab on their path.
set -eu
if [ $# -lt 3 ]; then
  echo "usage: $0 SHARDS FOLDER --count N [other options of lifelab census]" >&2
  exit 2
fi
shards=$1 folder=$2
shift 2
mkdir -p "$folder"

array=$(sbatch --parsable --job-name census --array "1-$shards" --requeue \
  --output "$folder/shard-%a.log" --open-mode append /dev/stdin "$shards" "$folder" "$@" <<'JOB'
#!/bin/sh
shard=$SLURM_ARRAY_TASK_ID shards=$1 folder=$2
shift 2
exec lifelab census "$@" --threads "${SLURM_CPUS_ON_NODE:-1}" \
  --shard "$shard/$shards" -o "$folder/shard-$shard-of-$shards.json"
JOB
)

# Where there are several clusters, a semicolon and a name follow the number of a job.
merge=$(sbatch --parsable --job-name census-merge --dependency "afterany:${array%;*}" \
  --output "$folder/merge.log" --open-mode truncate /dev/stdin "$shards" "$folder" <<'JOB'
#!/bin/sh
shards=$1 folder=$2
exec lifelab census --merge "$folder"/shard-*-of-"$shards".json -o "$folder/census.json"
JOB
)
echo "Job array $array runs the shards; job $merge will write $folder/census.json."
