# Sourced after setup.bash by the scripts that build for another system than this one. It compiles the libraries from
# Debian's source packages, as archives, with the compiler that CC, CXX, AR, RANLIB and CFLAGS name.
# shellcheck disable=SC2154  # setup.bash sets root

sources=$root/build/sources
headers=$root/build/headers
jobs=$(getconf _NPROCESSORS_ONLN)

# fetch_sources PACKAGE...: from the mirror that apt uses, without a change to its settings.
fetch_sources() {
  local package
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$sources/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$sources/lists" -o "Dir::Cache=$sources" -o "APT::Sandbox::User=$(id -un)")
  if [[ ! -f $sources/.listed ]]; then
    mkdir -p "$sources/lists/partial"
    # shellcheck disable=SC2016  # apt fills these in
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' |
      sort -u >"$sources/sources.list"
    "${apt[@]}" update >&2
    touch "$sources/.listed"
  fi
  for package in "$@"; do
    [[ -d $sources/$package ]] && continue
    local unpacking=()
    [[ $package != glpk ]] || unpacking=(--skip-patches)  # they only take out its own copies of zlib and AMD
    rm -rf "$sources/new" && mkdir "$sources/new"
    (cd "$sources/new" && "${apt[@]}" source --download-only "$package" && dpkg-source -q --no-check "${unpacking[@]}" -x ./*.dsc tree) >&2
    mv "$sources/new/tree" "$sources/$package"
  done
  rm -rf "$sources/new"
}

# archive NAME [FLAG...] -- FILE...: compiles C files into $prefix/lib/libNAME.a.
archive() {
  local name=$1 flags=() objects=$prefix/objects/$1
  shift
  while [[ $1 != -- ]]; do flags+=("$1") && shift; done
  shift
  mkdir -p "$objects"
  # shellcheck disable=SC2086  # CFLAGS is a list
  (cd "$objects" && printf '%s\0' "$@" | xargs -0 -n 8 -P "$jobs" "$CC" -std=gnu11 -w $CFLAGS "${flags[@]}" -c)
  "$AR" rcs "$prefix/lib/lib$name.a" "$objects"/*.o
}

# with_cmake PACKAGE [OPTION...]
with_cmake() {
  local package=$1
  shift
  cmake -S "$sources/$package" -B "$prefix/objects/$package" -G Ninja --log-level=ERROR -Wno-dev "${toolchain[@]}" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_POSITION_INDEPENDENT_CODE=ON "$@"
  cmake --build "$prefix/objects/$package" --target install
}

build_gmp() {
  [[ -f $sources/gmp/.configured ]] || (cd "$sources/gmp" && autoreconf --install --warnings=none && touch .configured)
  mkdir -p "$prefix/objects/gmp"
  (cd "$prefix/objects/gmp" && CFLAGS="$CFLAGS -std=gnu11 -w" CC_FOR_BUILD=/usr/bin/gcc "$sources/gmp/configure" --quiet \
    --prefix="$prefix" --libdir="$prefix/lib" --disable-shared --with-pic "${gmp_options[@]}" &&
    make --silent LIBTOOLFLAGS=--silent -j "$jobs" install)
}

build_suitesparse() {
  local top=$sources/suitesparse part includes=()
  for part in "$top"/{SuiteSparse_config,{AMD,BTF,COLAMD,KLU}/Include}; do includes+=("-I$part"); done
  archive klu "${includes[@]}" -DNTIMER -- "$top"/SuiteSparse_config/SuiteSparse_config.c \
    "$top"/{AMD,BTF,COLAMD,KLU}/Source/*.c
  mkdir -p "$prefix/include/suitesparse"
  cp "$top"/SuiteSparse_config/SuiteSparse_config.h "$top"/{AMD,BTF,COLAMD,KLU}/Include/*.h "$prefix/include/suitesparse"
}

build_glpk() {
  local top=$sources/glpk/src part includes=()
  for part in "$top" "$top"/*/; do includes+=("-I$part"); done
  archive glpk "${includes[@]}" -DTLS=_Thread_local -DHAVE_SYS_TIME_H -DHAVE_GETTIMEOFDAY -- "$top"/*/*.c
  cp "$top/glpk.h" "$prefix/include"
}

build_nauty() {
  mkdir -p "$prefix/include/nauty" "$prefix/objects/nauty-sources"
  cp -L /usr/include/nauty/*.h /usr/include/*/nauty/*.h "$prefix/include/nauty"
  cp "$sources"/nauty/{nauty,nautil,naugraph,nautinv,schreier,naurng,sorttemplates}.c "$prefix/objects/nauty-sources"
  archive nauty "-I$prefix/include" "-I$prefix/include/nauty" -- "$prefix"/objects/nauty-sources/{nau*,schreier}.c
}

build_yajl() {
  mkdir -p "$prefix/include/yajl"
  cp "$sources"/yajl/src/api/*.h "$prefix/include/yajl"
  archive yajl "-I$prefix/include" -- "$sources"/yajl/src/yajl{,_alloc,_buf,_encode,_lex,_parser}.c
}

build_utf8proc() {
  archive utf8proc -- "$sources/utf8proc/utf8proc.c"
  cp "$sources/utf8proc/utf8proc.h" "$prefix/include"
}

build_fmtlib() { with_cmake fmtlib -DFMT_DOC=OFF -DFMT_TEST=OFF; }
build_googletest() { with_cmake googletest; }

library_sources=(gmp suitesparse glpk nauty yajl utf8proc fmtlib)

# build_libraries PREFIX [MORE_PACKAGES...]: `toolchain` has CMake's options, and `gmp_options` those of GMP's configure.
# It sets `with_libraries` to the options with which CMake finds these, and nothing of this system's.
build_libraries() {
  local prefix=$1 package
  shift
  need autoconf automake cmake dpkg-dev g++ libnauty-dev libpcg-cpp-dev libtool m4 make ninja-build xz-utils
  need_from_conda "$headers" cli11=2.7 cpp-httplib=0.43 libboost-devel=1.91 nlohmann_json=3.12 pybind11=3.1
  fetch_sources "${library_sources[@]}" "$@"
  mkdir -p "$prefix"/{include,lib}
  cp /usr/include/pcg_*.hpp "$prefix/include"
  for package in "${library_sources[@]}" "$@"; do
    [[ -f $prefix/.$package ]] && continue
    say "Building $package"
    "build_$package" >&2 </dev/null
    touch "$prefix/.$package"
  done
  rm -rf "$prefix/objects"
  # shellcheck disable=SC2034  # for the caller
  with_libraries=("${toolchain[@]}" "-DCMAKE_PREFIX_PATH=$prefix;$headers" -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF
    -DCMAKE_MAKE_PROGRAM=/usr/bin/ninja -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
    -DIconv_IS_BUILT_IN=ON -DODDSMITH_ARCHIVES=OFF -DODDSMITH_LARGE_UNITS=ON)
}

# write_licences FOLDER [FILE...]: those of all that is compiled in.
write_licences() {
  local folder=$1 package
  shift
  need libboost-dev libcli11-dev libcpp-httplib-dev nlohmann-json3-dev pybind11-dev
  mkdir -p "$folder"
  for package in "${library_sources[@]}"; do cp "$sources/$package/debian/copyright" "$folder/$package.txt"; done
  for package in libboost-dev libcli11-dev libcpp-httplib-dev libpcg-cpp-dev nlohmann-json3-dev pybind11-dev; do
    cp "/usr/share/doc/$package/copyright" "$folder/${package%-dev}.txt"
  done
  cp "$root/LICENSE" "$folder/oddsmith.txt"
  cp /usr/share/common-licenses/{GPL-2,LGPL-2.1,LGPL-3,Apache-2.0} "$folder"
  (($# == 0)) || cp -rL "$@" "$folder"
}
