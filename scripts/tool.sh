# Sourced by the scripts that run a tool written in Rust.

root=$(dirname "$(readlink -f "$0")")/..
profile=dev

# run_tool --bin|--example NAME ARGUMENT...: builds the tool, in silence if it is up to date, and runs it.
run_tool() {
    tool=$({
        cargo build --manifest-path "$root/Cargo.toml" --message-format json-render-diagnostics \
            --profile "$profile" "$1" "$2" 2>&1 >&3 | show_progress >&2
    } 3>&1 | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')
    [ -x "$tool" ] || exit 2
    shift 2
    exec "$tool" "$@"
}

show_progress() {
    notice='Compiling the tools first. Later runs start at once.'
    while IFS= read -r line; do
        case $line in
        *Finished* | *Blocking*) continue ;;
        *Compiling*) [ -z "$notice" ] || echo "$notice"; notice= ;;
        esac
        printf '%s\n' "$line"
    done
}
