# shellcheck shell=bash
# Completion for Bash 3.2 and later, and for zsh. It reads each command's --help, so it cannot drift.
if [ -n "${ZSH_VERSION-}" ]; then autoload -U +X bashcompinit && bashcompinit; fi

_xmodel_filters() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} help words=
  help=$("${COMP_WORDS[0]}" --help 2>/dev/null)
  case $word:$before in
    -*) words=$(printf '%s\n' "$help" | grep '^  ' | grep -o -e '--[a-z][a-z-]*' | sort -u) ;;
    *:--[a-z]*) words=$(printf '%s\n' "$help" | sed -n "s/^  ${before//[!a-z-]/} \[\(.*|[^]]*\)\].*/\1/p" | tr '|' ' ') ;;
    *) [ "$COMP_CWORD" != 1 ] || words=$(printf '%s\n' "$help" | sed -n '/^Commands:/,/^$/s/^  \([a-z0-9-]*\) .*/\1/p') ;;
  esac
  # shellcheck disable=SC2207 # Bash 3.2 has no mapfile
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
