#compdef kiln -P kiln-*
# Asks the program itself what may come next.
local -a offers
offers=(${(f)"$(${~words[1]} "${(@Q)words[2,CURRENT-1]}" "--complete=$PREFIX" 2>/dev/null)"})
offers=("${(@)offers/$'\t'/:}")
if (($#offers > 0)); then
    _describe 'command or option' offers
else
    _files
fi
