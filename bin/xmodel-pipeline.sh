# shellcheck shell=bash
# What the pipelines share. Each sources this file; it is not a command. Bash 3.2 runs it.
#
# Bash 3.2 calls an empty array unset, so pipelines run without `set -u`.
set -o pipefail

call=()   # options for the call-* filter
report=() # options for render-report
file=     # the input, where the pipeline has one
run_dir=
consented=
dry_run=
first_stage=
taken=0

# Prints the comment that opens the running script.
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"; }

die() {
  printf '%s: %s\n' "${0##*/}" "$1" >&2
  exit 2
}

# Sets `args` to the arguments, with each --name=value as two.
split_options() {
  args=()
  local arg
  for arg; do
    case $arg in
      --?*=*) args+=("${arg%%=*}" "${arg#*=}") ;;
      *) args+=("$arg") ;;
    esac
  done
}

# need_value "$@": the option in $1 must have a value after it.
need_value() { [ $# -ge 2 ] || die "$1 needs a value; see --help"; }

# common_option "$@": takes the option in $1, which every pipeline accepts, and sets `taken` to
# the number of words that it used.
common_option() {
  taken=2
  case $1 in
    -h | --help) usage; exit 0 ;;
    --consent) consented=1; call+=("$1" "$2") ;;
    --model | --base-url | --effort | --host | --jobs | --timeout | --max-calls | --rate | --journal)
      call+=("$1" "$2") ;;
    --pro | --allow-secrets | --allow-same-family | --retry-ungrounded) call+=("$1"); taken=1 ;;
    --dry-run) dry_run=1; taken=1 ;;
    --format)
      # The report comes last, so a slip here would be found only after the calls were paid for.
      case $2 in markdown | json | html | github | table) ;; *) die "no such format: $2" ;; esac
      report+=("$1" "$2") ;;
    --note) report+=("$1" "$2") ;;
    --strict) report+=("$1"); taken=1 ;;
    --run-dir) run_dir=$2 ;;
    *) die "no such option: $1; see --help" ;;
  esac
  [ "$taken" = 1 ] || need_value "$@"
}

# check_options FILTER: stops on a bad option in `call` now, where finding it later would cost
# more than this process does: the last run's results, or an exit code hidden by --strict's.
check_options() {
  case "$run_dir ${report[*]} " in
    [!\ ]* | *' --strict '*) "$1" "${call[@]}" --dry-run </dev/null || exit ;;
  esac
}

# Sets `work` to a private folder that is gone when the script ends. With --run-dir, first waits
# for any other run there, and removes the named results so that an old one cannot pass for new.
begin_run() {
  local name
  umask 077
  trap 'rm -rf "$work"' EXIT
  trap 'stop 130' INT
  trap 'stop 143' TERM
  if [ -z "$run_dir" ]; then
    work=$(mktemp -d "${TMPDIR:-/tmp}/xmodel.XXXXXX") || exit 1
    return
  fi
  case $run_dir in -*) run_dir=./$run_dir ;; esac
  mkdir -p "$run_dir" && exec 9>>"$run_dir/.lock" || exit 1
  xmodel-filters claim-run-dir "$run_dir" 9 .work records.jsonl "$@" || exit
  for name; do
    [ ! "$file" -ef "$run_dir/$name" ] || die "$file would be replaced; choose another --run-dir"
  done
  work=$run_dir/.work
  rm -rf "$work" && mkdir "$work" || exit 1
  [ -z "$dry_run" ] || return 0
  for name; do rm -f "$run_dir/$name"; done
  call=(--journal "$run_dir/journal.jsonl" --retry-ungrounded "${call[@]}")
}

# Moves the named files from `work` to the run directory, each one whole.
publish() {
  local name
  [ -n "$run_dir" ] || return 0
  for name; do mv -f "$work/$name" "$run_dir/$name" || exit 1; done
}

# Whether there is a person to ask, who has not already answered with --consent.
may_ask() { [ -z "$consented$dry_run" ] && [ -t 0 ] && [ -t 2 ]; }

confirm() {
  local reply
  printf '%s [y/N] ' "$1" >&2
  read -r reply
  case $reply in y | Y | yes | Yes | YES) ;; *) return 1 ;; esac
}

# ask_consent FILTER FILE: at a terminal, shows what FILTER would send of the records in FILE,
# and on a yes adds exactly that consent to `call`.
ask_consent() {
  local grants grant
  may_ask || return 0
  grants=$("$1" "${call[@]}" --estimate <"$2") || [ $? = 1 ] || exit 2
  [ -n "$grants" ] && confirm 'Send it?' || return 0
  while IFS= read -r grant; do call+=(--consent "$grant"); done <<<"$grants"
}

# note_status "${PIPESTATUS[@]}": keeps the gravest exit code so far in `status`. A bad flag or
# a killed stage outranks --strict's 3, which outranks invalid input's 1.
status=0
note_status() {
  local code
  for code; do
    case $status:$code in
      *:0 | 2:* | 3:1) ;;
      *:2 | [013]:*) status=$code ;;
    esac
  done
}

# Waits for the pipeline just started with `&`, since Bash would hold a signal back until a
# foreground one ended. Ctrl-C or SIGTERM ends its first stage, and the rest then drain.
await_pipeline() {
  local last=$!
  first_stage=$(jobs -p)
  wait "$last"
  note_status $?
  first_stage=
}

stop() {
  # shellcheck disable=SC2086 # one word for each job
  [ -z "$first_stage" ] || kill $first_stage 2>/dev/null
  wait
  exit "$1"
}
