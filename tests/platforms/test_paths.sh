#!/usr/bin/env bash
# Every headless command, on paths and arguments that no one code page could hold. The arguments start the wits program.
set -uo pipefail
# shellcheck source=tests/helpers/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../helpers/tap.sh"
program=("${@:1:$#-1}" "$(realpath "${!#}")")
museum=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../examples/museum")
cd "$scratch" || exit 1

wits() {
    "${program[@]}" "$@" </dev/null
}

folder='兵士 é/Ωж 🎮'

new_makes_the_folder() {
    wits new "$folder"
    mv "$folder/ai/guard.lua" "$folder/ai/страж.lua"
    mv "$folder/tests/guard.lua" "$folder/tests/試験.lua"
    cp "$folder/level.txt" 地図.txt
}

run_reads_it_and_writes_a_trace() {
    wits run "$folder" --map 地図.txt --seconds 2 --trace след.jsonl >story
    grep action_start след.jsonl
    fails grep $'\r' story след.jsonl
}

a_recording_is_written_and_replayed() {
    wits run "$folder" --seconds 2 --record 記録.wits
    wits replay 記録.wits --scripts "$folder/ai"
}

many_seeds_are_kept_and_merged() {
    wits run "$folder" --seeds 1..2 --seconds 1 --results 結果.jsonl
    wits merge 結果.jsonl --seeds 1..2
}

test_finds_the_tests_and_writes_a_report() {
    wits test "$folder" --junit отчёт.xml
    grep 試験 отчёт.xml
}

plan_barks_and_level_read_their_files() {
    echo '{"state": {"clips": 1}, "wants": {"loaded": true}}' >問題.jsonl
    wits plan "$folder" --character guard --cases 問題.jsonl | grep reload
    wits barks "$folder" | grep страж.lua
    wits level 地図.txt
    cp -r "$museum" 美術館
    wits level 美術館/museum.tmx | grep tiles.tsx
}

a_fault_names_its_file_in_utf8() {
    echo 'wits.nothing()' >"$folder/ai/ошибка.lua"
    fails wits check "$folder" >said 2>&1
    grep -F "$folder/ai/ошибка.lua:1:" said
}

checks new_makes_the_folder run_reads_it_and_writes_a_trace a_recording_is_written_and_replayed \
    many_seeds_are_kept_and_merged test_finds_the_tests_and_writes_a_report plan_barks_and_level_read_their_files \
    a_fault_names_its_file_in_utf8
