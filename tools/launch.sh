#!/bin/sh
# What "Play" and "Teach a class" share on macOS and Linux: find a window and a Python, and keep a failure on screen.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd) || exit 1

# Some file managers on Linux run a program with no window, and then nobody could read it or stop it.
if [ ! -t 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ -z "$FOLKWIDGETS_HAS_WINDOW" ]; then
    export FOLKWIDGETS_HAS_WINDOW=1
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "konsole -e" "xfce4-terminal -x" "xterm -e"; do
        if command -v "${terminal% *}" >/dev/null; then
            exec "${terminal% *}" "${terminal#* }" /bin/sh "$root/tools/launch.sh" "$@"
        fi
    done
fi

say() {
    case ${FOLKWIDGETS_LANG:-${LC_ALL:-$LANG}} in
        fr*) printf '%s\n' "$2" ;;
        *) printf '%s\n' "$1" ;;
    esac
}

find_python() {
    for name in "$root/.venv/bin/python" python3 python3.14 python3.13 python3.12 python3.11; do
        python=$(command -v "$name") || continue
        # Apple's own is too old, and asking it its version offers to install the developer tools.
        [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return 0
    done
    return 1
}

if find_python; then
    "$python" "$root/run.py" --double-click "$@"
    status=$?
else
    say "Folkwidgets needs Python 3.11 or later, and found none. Install it from python.org, or with your system’s packages, then double-click again." \
        "Folkwidgets a besoin de Python 3.11 ou plus récent, et n’en trouve pas. Installez-le depuis python.org, ou avec les paquets de votre système, puis double-cliquez de nouveau."
    status=1
fi

if [ "$status" -ne 0 ]; then
    say "Press Enter to close this window." "Appuyez sur Entrée pour fermer cette fenêtre."
    read -r _
fi
exit "$status"
