#!/bin/sh
# man_page.sh TEMPLATE WITS: prints the template, with the help of every command in place of the line @COMMANDS@.
set -eu

section() {
    help=$("$1" "$2" --help)
    printf '%s\n' "$help" | sed 's/\\/\\e/g; s/-/\\-/g' | awk '
        /^Usage: / { print ".SS \"" substr($0, 8) "\""; at_start = 1; next }
        /^$/ { is_new = !at_start; next }
        /^Options:$/ { in_options = 1; next }
        in_options && $1 == "\\-\\-help" { next }
        in_options {
            # The help of an option starts in lower case, and the name of its value does not.
            value = $2 ~ /^[A-Z[]/ ? $2 : ""
            print ".TP\n\\fB" $1 "\\fR" (value == "" ? "" : " \\fI" value "\\fR")
            $1 = ""
            if (value != "") $2 = ""
            sub(/^ +/, "")
            print "\\&" $0
            next
        }
        { print (is_new ? ".PP\n" : "") "\\&" $0; is_new = at_start = 0 }'
}

overview=$("$2" --help)
version=$("$2" --version)
sed "/^@COMMANDS@$/,\$d; s/@VERSION@/$version/" "$1"
for command in $(printf '%s\n' "$overview" | awk '/^  [a-z]/ { print $1 }'); do
    section "$2" "$command"
done
sed '1,/^@COMMANDS@$/d' "$1"
