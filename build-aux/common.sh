# shellcheck shell=bash
# What the scripts of this folder share: installing packages and configuring a build folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# The distribution's modules belong to its own Python, which need not come first in PATH.
python=/usr/bin/python3

say() {
  printf '%s\n' "$*" >&2
}

die() {
  say "${0##*/}: $*"
  exit 1
}

has_command() {
  command -v "$1" >/dev/null
}

has_apt() {
  has_command apt-get && has_command dpkg-query
}

# probe_succeeds KIND:NAME
probe_succeeds() {
  local name=${1#*:}
  case $1 in
    command:*) has_command "$name" ;;
    module:*) pkg-config --exists "$name" ;;
    header:*) cc -E - <<<"#include <$name>" ;;
    library:*) [[ -e $(cc -print-file-name="$name") ]] ;;
    python:*) "$python" -c "import importlib.util as u; assert u.find_spec('$name')" ;;
    file:*) [[ -e $name ]] ;;
    -) ! has_apt ;;
    *) false ;;
  esac >/dev/null 2>&1
}

debian_has() {
  has_apt && [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

# Prints the package names of each unmet need of the given groups, a distribution per column.
unmet_needs() {
  local group probe debian others
  while read -r group probe debian others; do
    if [[ $group && " $* " == *" $group "* ]]; then
      debian_has "$debian" || probe_succeeds "$probe" || echo "$debian $others"
    fi
  done <"$root/build-aux/packages.txt"
}

# names_in_column NUMBER NEEDS
names_in_column() {
  tr -s ' ' <<<"$2" | cut -d ' ' -f "$1" | sort -u | paste -s -d ' '
}

install_with_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  local install=(install -y --no-install-recommends "$@")

  if ((EUID != 0)); then
    has_command sudo || die "packages are missing. As root, run: apt-get install $*"
    apt=(sudo "${apt[@]}")
  fi
  say "Installing $*"
  # The package lists may be absent or out of date; then the first attempt fails at once.
  "${apt[@]}" "${install[@]}" 2>/dev/null && return
  "${apt[@]}" update || say "Some package lists could not be updated."
  "${apt[@]}" "${install[@]}" || die "could not install: $*"
}

# install_packages GROUP...
install_packages() {
  local needs packages
  needs=$(unmet_needs "$@")
  if [[ -z $needs ]]; then
    return
  elif has_apt; then
    read -r -a packages <<<"$(names_in_column 1 "$needs")"
    install_with_apt "${packages[@]}" </dev/null >&2
  else
    die "packages are missing. Install them, then run this again.
  Fedora:    sudo dnf install $(names_in_column 2 "$needs")
  Arch:      sudo pacman -S --needed $(names_in_column 3 "$needs")    (libcsv is in the AUR)
  openSUSE:  sudo zypper install $(names_in_column 4 "$needs")"
  fi
}

# configure FOLDER OPTION...: does nothing if the folder already has these options.
configure() {
  local folder=$1 stamp=$1/anemo-options again=()
  shift
  mkdir -p "$folder" || die "cannot create $folder"
  [[ -w $folder ]] || die "$folder belongs to another user. Remove it, then run this again."
  [[ -f $stamp && $(<"$stamp") == "$*" ]] && return
  [[ -f $folder/meson-private/coredata.dat ]] && again=(--reconfigure)
  meson setup "${again[@]}" "$@" "$folder" "$root" </dev/null >&2 && echo "$*" >"$stamp"
}

# compile FOLDER [NINJA ARGUMENT...]
compile() {
  ninja -C "$@" </dev/null >&2
}

# copy_sources FOLDER: the sources as they stand, in a checkout or in an unpacked archive.
copy_sources() {
  mkdir -p "$1" &&
    tar -C "$root" -c --anchored --exclude={./.git,'./_build*',./build,./.cache} \
      --no-anchored --exclude={__pycache__,.mypy_cache} . | tar -C "$1" -x --no-same-owner
}
