#!/bin/bash
# Installs the build in $1 to a prefix and as a package, and uses each as an ordinary user, from another folder.
set -euo pipefail
build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
mkdir -m 777 "$scratch/home"
cd "$scratch/home"

fail() {
    echo "$*" >&2
    exit 1
}

as_user() {
    local drop=()
    (($(id -u) != 0)) || drop=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    "${drop[@]}" env -i HOME="$scratch/home" PATH="$scratch/notifier:/usr/bin:/bin" "$@"
}

# use PREFIX
use() {
    local program=$1/bin/weightroom
    # The installed lessons are the ones that it reads, and not the checkout's.
    sed -i 's/^title = .*/title = "As installed"/' "$1/share/weightroom/lessons/skinning/shoulder/lesson.toml"
    [[ $(as_user "$program" lesson list) == *"As installed"* ]] || fail "It did not read the installed lessons."
    as_user "$program" lesson solution shoulder >solution.jsonl
    [[ $(as_user "$program" lesson run shoulder --actions solution.jsonl --json) == '{"complete":true'* ]] ||
        fail "The shoulder lesson was not completed."
    as_user "$program" render builtin:tube -o tube.png --weights upper >/dev/null # Its legend needs the fonts.

    desktop-file-validate "$1/share/applications/weightroom.desktop"
    [[ -s $1/share/icons/hicolor/scalable/apps/weightroom.svg ]] || fail "There is no icon."
    [[ -s $1/share/doc/weightroom/licences/libimgui.txt ]] || fail "The licences are missing."
    local page
    page=$(MANWIDTH=200 man --warnings --local-file "$1/share/man/man1/weightroom.1" 2>warnings.txt)
    [[ $page == *"weightroom lesson run"*"--actions FILE"* && ! -s warnings.txt ]] ||
        fail "The man page is wrong. $(<warnings.txt)"
}

cmake --install "$build" --prefix "$scratch/a prefix" >/dev/null
launcher=$(sed -n 's/^Exec="\(.*\)" %f$/\1/p' "$scratch/a prefix/share/applications/weightroom.desktop")
mkdir "$scratch/notifier"
printf '#!/bin/sh\necho "$@" >shown.txt\n' >"$scratch/notifier/zenity"
chmod 755 "$scratch/notifier/zenity"
! as_user "$launcher" 2>/dev/null || fail "The window opened with no display."
grep -q "there is no display" shown.txt || fail "The desktop's launcher did not show why the window stayed shut."
mv "$scratch/a prefix" "$scratch/moved"
use "$scratch/moved"

cpack --config "$build/CPackConfig.cmake" -B "$scratch/package" >/dev/null
package=$(echo "$scratch"/package/weightroom_*.deb)
for needed in libassimp libglfw3 libsqlite3 libgl1-mesa-dri fonts-inter fonts-fork-awesome; do
    [[ $(dpkg-deb --field "$package" Depends) == *"$needed"* ]] || fail "The package does not depend on $needed."
done
dpkg-deb --extract "$package" "$scratch/root"
grep -qx 'Exec="/usr/libexec/weightroom/from-desktop" %f' "$scratch/root/usr/share/applications/weightroom.desktop" ||
    fail "The package's desktop entry names the wrong place."
use "$scratch/root/usr"
