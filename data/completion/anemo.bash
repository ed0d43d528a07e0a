# shellcheck shell=bash
# Completion for anemo. The flags come from the program's help.

_anemo() {
  local flags
  COMPREPLY=()
  [[ $2 == -* ]] || return 0
  flags=$("${1/#\~\//$HOME/}" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
  mapfile -t COMPREPLY < <(compgen -W "$flags" -- "$2")
}

complete -o default -F _anemo anemo
