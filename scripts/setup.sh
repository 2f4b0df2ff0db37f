# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
#
# The set-up that scripts/run, scripts/test and CI share. Each step does nothing when it is done
# already, and can be repeated after an interruption. Progress goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
venv=$build/venv
# pip compiles nothing here, which saves time: Python compiles, and keeps, the few modules it imports.
unset PYTHONDONTWRITEBYTECODE

say() {
    printf '%s\n' "$*" >&2
}

fail() {
    say "$*"
    exit 1
}

# Installs Debian packages, or names them where that cannot be done.
install_packages() {
    (($# > 0)) || return 0
    command -v apt-get >/dev/null ||
        fail "Please install your system's equivalents of these Debian packages: $*"
    local as_root=()
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "Please run, as root: apt-get install $*"
        as_root=(sudo)
    fi
    say "Installing system packages: $*"
    # One unreachable repository need not stop the installation.
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -q --no-install-recommends "$@" >&2 </dev/null ||
        fail "Could not install: $*"
}

has_command() {
    command -v "$1" >/dev/null
}

has_header() {
    "${CXX:-c++}" -std=c++17 -E -x c++ - >/dev/null 2>&1 <<EOF
#if !__has_include(<$1>)
#error
#endif
EOF
}

# Installs the package of each COMMAND:PACKAGE pair whose command is missing.
need_commands() {
    local pair missing=()
    for pair in "$@"; do
        has_command "${pair%%:*}" || missing+=("${pair#*:}")
    done
    install_packages "${missing[@]}"
}

install_dependencies() {
    local missing=()
    has_command "${CXX:-c++}" || missing+=(g++)
    has_command cmake || missing+=(cmake)
    has_command ninja || missing+=(ninja-build)
    has_header gmpxx.h || missing+=(libgmp-dev)
    has_header openssl/ec.h || missing+=(libssl-dev)
    [[ -n ${CMAKE_PREFIX_PATH:-} ]] || has_header ns3/core-module.h ||
        has_header ns3.35/ns3/core-module.h || missing+=(libns3-dev)
    python3 -c 'import ensurepip, venv' 2>/dev/null || missing+=(python3 python3-venv)
    install_packages "${missing[@]}"
}

# Keeps two commands that start together from building over each other, until the shell ends.
lock_build() {
    mkdir -p "$build" || fail "Cannot write to $build"
    exec 9>"$build/lock"
    if has_command flock; then
        flock 9
    fi
}

# Builds the programs, and any further targets.
build_module() (
    lock_build
    if [[ ! -f $build/build.ninja || $(cat "$build/configured" 2>/dev/null) != "$root" ]]; then
        install_dependencies
        say "Configuring the module"
        rm -f "$build/CMakeCache.txt"
        cmake -S "$root" -B "$build" -G Ninja >&2 </dev/null
        printf '%s' "$root" >"$build/configured"
    fi
    if ! ninja -C "$build" -n all "$@" 2>/dev/null | grep -q 'no work to do'; then
        say "Building the module"
        ninja -C "$build" all "$@" >&2 </dev/null
    fi
)

# Makes the Python environment, with the package's extras if any are named.
build_python() (
    lock_build
    local extras=${1:-} wanted
    wanted="$root $(cksum <"$root/pyproject.toml")"
    if [[ $(cat "$venv/made" 2>/dev/null) != "$root" || ! -x $venv/bin/python ]]; then
        install_dependencies
        say "Making a Python environment in $venv"
        python3 -m venv --clear "$venv" >&2
        printf '%s' "$root" >"$venv/made"
    fi
    if [[ $(cat "$venv/installed-$extras" 2>/dev/null) != "$wanted" ]]; then
        say "Installing Python packages"
        cd "$root" || exit
        "$venv/bin/python" -m pip install -q --disable-pip-version-check --no-compile \
            -e ".${extras:+[$extras]}" >&2 </dev/null
        printf '%s' "$wanted" >"$venv/installed-$extras"
    fi
)
