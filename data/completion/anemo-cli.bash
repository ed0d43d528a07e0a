# shellcheck shell=bash
# Completion for anemo-cli. Commands, flags and their values all come from the program's help.

# Prints the flags of COMMAND, a line for each spelling, as "-o OUT" or "--fold".
_anemo_cli_flags() {
  local line listing='^  ((-[^-]), )?(--[^= ]+)(=([^ ]+))?'
  while IFS= read -r line; do
    [[ $line =~ $listing ]] || continue
    echo "${BASH_REMATCH[3]} ${BASH_REMATCH[5]}"
    [[ -z ${BASH_REMATCH[2]} ]] || echo "${BASH_REMATCH[2]} ${BASH_REMATCH[5]}"
  done < <(LC_ALL=C LANGUAGE='' "$1" "$2" --help 2>/dev/null)
}

_anemo_cli_commands() {
  LC_ALL=C LANGUAGE='' "$1" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z0-9-]*\)  .*/\1/p'
}

_anemo_cli_offer() {
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

# Readline itself lists and quotes the names of files, once an option allows it.
_anemo_cli_offer_value() {
  local kinds kind words=
  IFS='|' read -r -a kinds <<<"$1"
  for kind in "${kinds[@]}"; do
    case $kind in
      FOLDER*) compopt -o dirnames ;;
      FILE* | OUT*) compopt -o default ;;
      [[:upper:]]*) ;;
      *) words+=" $kind" ;;
    esac
  done
  _anemo_cli_offer "$words" "$2"
}

_anemo_cli() {
  local program=${1/#\~\//$HOME/} word=$2 command=${COMP_WORDS[1]} at=$((COMP_CWORD - 1))
  local flag value i names=()
  local -A values=()
  COMPREPLY=()

  if ((COMP_CWORD == 1)) || [[ $COMP_CWORD == 2 && $command == help ]]; then
    _anemo_cli_offer "$(_anemo_cli_commands "$program") help --help --version" "$word"
    return
  fi
  for ((i = 2; i < COMP_CWORD; i++)); do
    [[ ${COMP_WORDS[i]} == -- ]] || continue
    if [[ $command == record && $i == "$at" ]]; then
      mapfile -t COMPREPLY < <(compgen -c -- "$word")
    fi
    compopt -o default
    return
  done

  while read -r flag value; do
    values[$flag]=$value
    [[ $flag != --* ]] || names+=("$flag")
  done < <(_anemo_cli_flags "$program" "$command")

  # Bash makes three words of --flag=value.
  [[ ${COMP_WORDS[at]} != = ]] || at=$((at - 1))
  flag=${COMP_WORDS[at]}
  if [[ $flag == -* && ${values[$flag]-} ]]; then
    _anemo_cli_offer_value "${values[$flag]}" "$word"
  elif [[ $word == -* ]]; then
    _anemo_cli_offer "${names[*]}" "$word"
  else
    compopt -o default
  fi
}

complete -F _anemo_cli anemo-cli
