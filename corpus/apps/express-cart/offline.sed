# The shop's pages load their libraries from other hosts. These are the same ones, from npm.
s| integrity="[^"]*"||
/fonts.googleapis.com/d
s|https://code.jquery.com/ui/[0-9.]*|/libs/jquery-ui-dist|
s|https://cdnjs.cloudflare.com/ajax/libs/\([^/]*\)/[0-9.]*|/libs/\1/dist|
s|/libs/twitter-|/libs/|
s|/libs/1000hz-|/libs/|
s,/libs/\(moment\|numeral\).js/dist,/libs/\1/min,
s|/libs/gijgo/dist/combined|/libs/gijgo|
s|/libs/codemirror/dist/\(mode/.*\)\.min\.|/libs/codemirror/\1.|
s|/libs/codemirror/dist/codemirror.min|/libs/codemirror/lib/codemirror|
