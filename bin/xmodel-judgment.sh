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

# Ends the run with its record, or with its report under --format.
conclude() {
  [ "$status" -le 1 ] || exit "$status"
  [ -z "$run_dir" ] || report+=(--save "$run_dir/report.md")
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
