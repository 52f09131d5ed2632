#!/usr/bin/env bash
# Many seeds as separate processes: the manual's recipes for a farm, and runs that are stopped or disturbed.
set -uo pipefail

root=$PWD
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
PATH=$(cd "$(dirname "$1")" && pwd):$PATH
export PARALLEL_HOME=$scratch/parallel

# The manual's block that holds these words, on a quicker scenario and with a hundredth of the seeds.
recipe() {
    awk -v words="$1" '
        /^```/ { if (index(block, words)) { printf "%s", block; exit } block = ""; inside = /^```./; next }
        inside { block = block $0 "\n" }' "$root/docs/tools/balancing.md" |
        sed 's/warehouse/dungeon/; s/1000/12/g; s/\b100\b/4/g; s/\b99\b/3/g'
}

gnu_parallel_shares_out_the_seeds() {
    recipe 'parallel ' >farm.sh
    bash -e farm.sh >merged
    [ "$(cat part-*.jsonl | wc -l)" -eq 12 ]
    wits run examples/dungeon --seeds 1..12 | cmp - merged
    parallel wits run examples/dungeon --json --seeds {} ::: 9..12 1..1 2..8 | wits merge - | cmp - merged
}

a_job_array_shares_out_the_seeds() {
    recipe '#SBATCH' >job.sh
    for task in 2 0 1; do SLURM_ARRAY_TASK_ID=$task bash -e job.sh; done
    wits merge part-*.jsonl --seeds 1..12 >merged
    wits run examples/dungeon --seeds 1..12 | cmp - merged
}

wait_for_seeds() {
    until [ "$(wc -l <kept.jsonl)" -ge "$1" ]; do
        kill -0 "$run"
        sleep 0.02
    done
}

# Starts a run that would take hours, and waits until it has kept some seeds. Without job control it would ignore SIGINT.
start_long_run() {
    set -m
    : >kept.jsonl
    wits run "$1" --seeds 1..1000000 --jobs 3 --results kept.jsonl >out 2>err &
    run=$!
    trap 'kill -KILL "$run" 2>/dev/null || true' EXIT
    set +m
    wait_for_seeds 5
    head -n 5 kept.jsonl >seen.jsonl
}

ends_with() {
    local status=0
    wait "$run" || status=$?
    trap - EXIT
    [ "$status" -eq "$1" ]
    [ "$(grep -cFxf seen.jsonl kept.jsonl)" -eq 5 ]
}

# Each line that was kept is the one that an undisturbed run gives.
kept_lines_are_sound() {
    wits merge kept.jsonl --json >sound.jsonl || true
    [ "$(wc -l <sound.jsonl)" -eq "$(wc -l <kept.jsonl)" ]
    wits run "$1" --seeds "1..$(tail -n 1 sound.jsonl | sed 's/^[^}]*"seed":\([0-9]*\).*/\1/')" --json >whole.jsonl
    [ "$(grep -cFxf whole.jsonl sound.jsonl)" -eq "$(wc -l <sound.jsonl)" ]
}

an_interrupted_run_reports_and_keeps_what_it_played() {
    start_long_run examples/dungeon
    kill -INT "$run"
    ends_with 130
    grep -q "$(($(wc -l <kept.jsonl))) of 1000000 seeds were played. Left to play: .*\.\.1000000$" err
    { wits merge kept.jsonl || true; } | cmp - out
    kept_lines_are_sound examples/dungeon
}

a_run_that_is_killed_keeps_what_it_played() {
    start_long_run examples/dungeon
    kill -KILL "$run"
    ends_with 137
    kept_lines_are_sound examples/dungeon
}

a_save_meanwhile_neither_stops_the_run_nor_reaches_a_seed() {
    cp -R "$root/examples/dungeon" mine
    ln -s . mine/ai/loop
    start_long_run mine
    for file in ai/new.lua ai/monsters.lua scenario.lua dungeon.txt; do echo 'half a save (' >"mine/$file"; done
    wait_for_seeds $(($(wc -l <kept.jsonl) + 10))
    kill -INT "$run"
    ends_with 130
    rm -r mine
    cp -R "$root/examples/dungeon" mine
    kept_lines_are_sound mine
}

cases=(
    gnu_parallel_shares_out_the_seeds
    a_job_array_shares_out_the_seeds
    an_interrupted_run_reports_and_keeps_what_it_played
    a_run_that_is_killed_keeps_what_it_played
    a_save_meanwhile_neither_stops_the_run_nor_reaches_a_seed
)
echo "1..${#cases[@]}"
for name in "${cases[@]}"; do
    if [[ $name == gnu_parallel* && $(parallel --version 2>&1) != "GNU parallel"* ]]; then
        echo "ok - $name # SKIP GNU parallel is not installed"
        continue
    fi
    mkdir "$scratch/$name"
    ln -s "$root/examples" "$scratch/$name/examples"
    # Not in an `if`, where bash would ignore the failure of all but the case's last command.
    (
        set -ex
        cd "$scratch/$name"
        "$name"
    ) >"$scratch/log" 2>&1
    status=$?
    [ "$status" -eq 0 ] || { tail -n 20 "$scratch/log" >&2 && printf 'not '; }
    echo "ok - $name"
done
