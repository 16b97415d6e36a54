#!/bin/sh
# Puts Ashledger, from the folder where it is, in your menu, and has its files open in it.
# With --remove, takes it out again. Campaigns and backups are never touched.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/ashledger.desktop
types=$share/mime/packages/ashledger.xml
icon=$share/icons/hicolor/scalable/apps/ashledger.svg

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$types" "$icon"
    echo "Ashledger is out of the menu. Delete $here to remove the rest."
else
    mkdir -p "${entry%/*}" "${types%/*}" "${icon%/*}"
    cp "$here/desktop/ashledger.xml" "$types"
    cp "$here/desktop/ashledger.svg" "$icon"
    quoted=$(printf %s "$here/ashledger" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { cat "$here/desktop/ashledger.desktop"; printf 'Exec="%s" %%f\n' "$quoted"; } >"$entry"
    echo "Ashledger is in the menu. Leave this folder where it is."
fi
update-mime-database "$share/mime" >/dev/null 2>&1 &&
    update-desktop-database "$share/applications" >/dev/null 2>&1 ||
    echo "Double-clicking a campaign needs the packages shared-mime-info and desktop-file-utils."
