# Bash completion for oddsmith. The program knows its own words; where it offers none, file names are offered.
_oddsmith() {
  mapfile -t COMPREPLY < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _oddsmith oddsmith
