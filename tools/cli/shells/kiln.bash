# shellcheck shell=bash
# Asks the program itself what may come next. This file is installed under each program's name.
_kiln() {
    local before=("${COMP_WORDS[@]:1:COMP_CWORD-1}")
    mapfile -t COMPREPLY < <("${1/#\~/$HOME}" "${before[@]}" "--complete=$2" 2>/dev/null | cut -f 1)
}
complete -o default -F _kiln "${BASH_SOURCE[0]##*/}"
