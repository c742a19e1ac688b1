# shellcheck shell=sh disable=SC2034
# What count-bytes and answer share.

root=$(CDPATH='' cd "$(dirname "$0")/.." && pwd)
cr=$(printf '\r')
# The start of the control characters U+0080 to U+009F, and what can follow it.
high_control=$(printf '\302[\200-\237]')

fail() {
    printf 'error: %s\n' "$1" >&2
    exit 2
}

# Each control character but tab and newline becomes a question mark.
without_controls() {
    tr '\000-\010\013-\037\177' '[?*]' | sed "s/$high_control/?/g"
}

visible() {
    printf '%s' "$1" | tr '\t\n' '[?*]' | without_controls
}

plural() {
    if [ "$1" = 1 ]; then echo "1 $2"; else echo "$1 $2s"; fi
}

require_file() {
    [ -e "$1" ] || fail "$(visible "$1"): no such file"
    { [ -f "$1" ] && [ -r "$1" ]; } || fail "$(visible "$1"): not a file that can be read"
}

is_utf8() {
    iconv -f UTF-8 -t UTF-8 <"$1" >/dev/null 2>&1
}

ends_in_newline() {
    [ $(($(tail -c 1 <"$1" | wc -l))) = 1 ]
}

warn() {
    printf 'warning: %s %s\n' "$(visible "$1")" "$2" >&2
}

warn_of_waste() {
    if ends_in_newline "$1"; then
        warn "$1" "has a final newline, which costs a byte"
    fi
    if crlfs=$(grep -ac "$cr\$" <"$1"); then
        warn "$1" "has CRLF line ends, which cost $(plural "$crlfs" byte)"
    fi
    case $(head -c 3 <"$1" | od -An -tx1 | tr -d ' ') in
    efbbbf) warn "$1" "has a byte-order mark, which costs 3 bytes" ;;
    fffe* | feff*) warn "$1" "is saved as UTF-16, which doubles its bytes" ;;
    esac
}
