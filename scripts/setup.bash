# Sourced by the other scripts: installs what is missing, and builds. All of it talks on stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build libboost-dev libcli11-dev libfmt-dev libglpk-dev libgmp-dev
  libltdl-dev libnauty-dev libpcg-cpp-dev libsuitesparse-dev libutf8proc-dev libyajl-dev nlohmann-json3-dev
  libcpp-httplib-dev pkgconf pybind11-dev python3-dev)
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev gnuplot-nox locales python3
  python3-jsonschema python3-numpy python3-pandas)
browser_packages=(chromium chromium-driver python3-selenium)

say() { echo "$*" >&2; }

# need PACKAGE...: installs the Debian packages that are missing.
need() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "There is no apt here. If something is missing, install your system's equivalents of: $*"
    return
  fi
  local package installed missing=() as_root=()
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Provides},\n' | grep '^installed ')
  for package in "$@"; do
    [[ $installed == *" $package"[\ ,]* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID == 0)); then
    say "Installing: ${missing[*]}"
  elif command -v sudo >/dev/null; then
    say "Using sudo to install: ${missing[*]}"
    as_root=(sudo)
  else
    say "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
    return 1
  fi
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || say "Going on with the package lists as they are."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# need_from_conda FOLDER PACKAGE...: installs conda-forge's packages there, unless it has done that already.
need_from_conda() {
  local folder=$1
  shift
  [[ -f $folder/.packages && $(<"$folder/.packages") == "$*" ]] && return
  if ! command -v micromamba >/dev/null; then
    say "This needs micromamba on the PATH, to install conda-forge's $*."
    say "It is one file, and needs no root: see https://mamba.readthedocs.io"
    return 2
  fi
  rm -rf "$folder"
  micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2 </dev/null
  echo "$*" >"$folder/.packages"
}

# The interpreter that $PYTHON names, for the Python package's extension.
chosen_python() { "$PYTHON" -c 'import sys; print(sys.executable)'; }

# configure FOLDER [CMAKE_OPTION...]: starts afresh if the last attempt was cut short, or the checkout has moved.
configure() {
  local folder=$1 generator=()
  shift
  [[ -f $folder/.configured && $(<"$folder/.configured") == "$root" ]] ||
    rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles"
  rm -f "$folder/.configured"
  if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  if [[ -n ${PYTHON:-} ]]; then set -- "$@" -U '*Python_*' -DPython_EXECUTABLE="$(chosen_python)"; fi
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2 </dev/null
  echo "$root" >"$folder/.configured"
}

# build FOLDER TARGET [CMAKE_OPTION...]: one build at a time in a folder.
build() {
  local folder=$1 target=$2
  shift 2
  mkdir -p "$folder"
  (
    if command -v flock >/dev/null; then flock 9; fi
    configure "$folder" "$@"
    cmake --build "$folder" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" >&2 </dev/null
  ) 9>"$folder/.lock"
}

# Brings build/oddsmith and the Python extension up to date. The stamp is dated before a build starts and put in
# place after it ends, so neither an interruption nor an edit meanwhile is missed.
build_program() {
  local stamp=$root/build/.built
  local python=""
  if [[ -n ${PYTHON:-} ]]; then python=$(chosen_python); fi
  if [[ -x $root/build/oddsmith && -f $stamp && (-z $python || $(<"$stamp") == "$python") ]] &&
    [[ -z $(find "$root"/{CMakeLists.txt,cmake,solver,models,api,cli,python/native,web,data/examples} \
      -newer "$stamp" -print -quit) ]]; then
    return
  fi
  need "${build_packages[@]}"
  mkdir -p "$root/build"
  rm -f "$stamp"
  echo "$python" >"$stamp.$$"
  build "$root/build" oddsmith_product
  mv "$stamp.$$" "$stamp"
}

# build_with_tests FOLDER TARGET [CMAKE_OPTION...]
build_with_tests() {
  need "${build_packages[@]}" "${test_packages[@]}" "${browser_packages[@]}"
  build "$@" -DODDSMITH_TESTS=ON
}
