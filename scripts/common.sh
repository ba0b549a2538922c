# shellcheck shell=bash
# Shared by the other scripts. Everything here writes to standard error, which leaves standard output to the
# program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

fail() {
    echo "$*" >&2
    exit 2
}

# missing_packages SECTION...: those in the named sections of scripts/packages that are not installed.
missing_packages() {
    command -v dpkg-query >/dev/null || return 0
    # shellcheck disable=SC2016 # The format is dpkg's, not the shell's.
    dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' | awk -v wanted=" $* " '
        FILENAME == "-" { if ($1 == "installed") installed[$2] = 1; next }
        /^\[/ { gsub(/[][]/, "", $1); section = $1; next }
        NF && !/^#/ && index(wanted, " " section " ") && !($1 in installed) { print $1 }
    ' - "$root/scripts/packages"
}

# install_packages SECTION...
install_packages() {
    local missing as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. scripts/packages lists what is needed." >&2
        return
    fi
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0

    echo "Installing missing Debian packages: ${missing[*]}" >&2
    local by_hand="As root, run: apt-get update && apt-get install ${missing[*]}"
    if (($(id -u) != 0)); then
        command -v sudo >/dev/null || fail "That needs root, and sudo is not installed. $by_hand"
        as_root=(sudo)
        # With no terminal to ask on, fail at once rather than wait for a password.
        [[ -t 0 ]] || as_root+=(--non-interactive)
    fi
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    # One broken third-party source fails the update, yet Debian's own packages may still install.
    "${apt[@]}" update >&2 </dev/null || true
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 </dev/null ||
        fail "The packages could not be installed. $by_hand"
}

# configure CMAKE_OPTION...: keeps the generator and the settings of a build folder that is already there.
configure() {
    local fresh=()
    [[ -f $build/CMakeCache.txt ]] || fresh=(-G Ninja -DCMAKE_BUILD_TYPE=Release -DWEIGHTROOM_UNITY=ON)
    cmake -S "$root" -B "$build" "${fresh[@]}" "$@" >/dev/null
}

# compile TARGET: on every core that has 1.5 GB of memory to itself, which the largest files need.
compile() {
    local jobs
    jobs=$(awk -v cores="$(nproc)" '/^MemAvailable:/ { n = int($2 / 1500000) }
                                    END { print (n < 1 ? 1 : n < cores ? n : cores) }' /proc/meminfo)
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$jobs}" --target "$1" >&2
}

# configure_sanitized: makes build/sanitize the build folder. nvcc is left out, as it cannot use this compiler.
configure_sanitized() {
    install_packages run test sanitize
    build=$build/sanitize
    configure -DWEIGHTROOM_SANITIZE=ON -DWEIGHTROOM_CUDA=OFF -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22
    export UBSAN_OPTIONS=print_stacktrace=1 LSAN_OPTIONS="suppressions=$root/tests/fuzz/leaks.txt:print_suppressions=0"
}
