# Asks the program itself what may come next. This file is installed under each program's name.
function __kiln_offers
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l start (commandline --current-token --cut-at-cursor)
    command $words "--complete=$start" 2>/dev/null
end

set -l program (status basename | string replace .fish '')
complete --command $program --condition '__kiln_offers | string length --quiet' \
    --no-files --arguments '(__kiln_offers)'
