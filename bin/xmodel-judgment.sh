# shellcheck shell=bash disable=SC2154
# What run-handoff and run-reviewer share. Each sources this file after xmodel-pipeline.sh.

prompt=() # options for build-prompt
as_report=

# judgment_option "$@": as common_option, with --redact.
judgment_option() {
  case $1 in
    --redact) prompt+=("$1" "$2"); return ;;
    --format) as_report=1 ;;
  esac
  common_option "$@"
}

# clear_to_send FILE: ends the run after a bad flag or for --dry-run. Otherwise asks any person at
# the terminal about the prompts in FILE.
clear_to_send() {
  [ "$status" -le 1 ] || exit "$status"
  if [ -n "$dry_run" ]; then
    call-model "${call[@]}" --dry-run <"$1"
    note_status $?
    exit "$status"
  fi
  ask_consent call-model "$1"
}

# judge FILE: sends the prompts in FILE, and ends the run with the record, or under --format with
# the report. Where there is no record, only --strict has anything to say.
judge() {
  call-model "${call[@]}" <"$1" | guard-judgment | compare-enums >"$work/records.jsonl" &
  await_pipeline
  [ "$status" -le 1 ] || exit "$status"
  if [ ! -s "$work/records.jsonl" ]; then
    as_report=
  elif [ -n "$run_dir" ]; then
    report+=(--save "$run_dir/report.md")
  fi
  if [ -n "$as_report" ]; then
    render-report "${report[@]}" <"$work/records.jsonl"
  else
    cat "$work/records.jsonl" &&
      { [ "${#report[@]}" = 0 ] || render-report "${report[@]}" <"$work/records.jsonl" >/dev/null; }
  fi
  note_status $?
  publish records.jsonl
  exit "$status"
}
