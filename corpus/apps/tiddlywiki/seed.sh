set -e
mkdir "$STATE/tiddlers"
echo '{"plugins": ["tiddlywiki/tiddlyweb", "tiddlywiki/filesystem"], "themes": ["tiddlywiki/vanilla"], "languages": ["it-IT"]}' >"$STATE/tiddlywiki.info"
note() { printf 'title: %s\ntags: %s\n\n%s' "$2" "$3" "$4" >"$STATE/tiddlers/$1.tid"; }
note language '$:/language' '' '$:/languages/it-IT'
note home '$:/DefaultTiddlers' '' 'Mele'
note Mele Mele frutta 'Rosse e dolci, come le [[Pere]].'
note Pere Pere frutta 'Mature a settembre.'
