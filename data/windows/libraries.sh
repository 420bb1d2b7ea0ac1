#!/usr/bin/env bash
# libraries.sh CACHE [PACKAGE…]: builds the libraries for Windows, from Debian's source packages,
# into CACHE/prefix. A library is built again only when its row or its prepare_ function changes.
set -euo pipefail
shopt -s nullglob extglob

# Source package, builder, arguments. A row may use those above it. prepare_PACKAGE runs first.
recipes() {
  cat <<'ROWS'
libffi configure --disable-symvers --disable-multi-os-directory --disable-docs
pcre2 cmake PCRE2_BUILD_PCRE2GREP=OFF PCRE2_BUILD_TESTS=OFF PCRE2_SUPPORT_JIT=ON
gettext configure --enable-threads=windows --enable-relocatable
glib2.0 meson libelf=disabled nls=disabled tests=false glib_debug=disabled
libpng1.6 cmake PNG_STATIC=OFF PNG_TESTS=OFF PNG_EXECUTABLES=OFF
libjpeg-turbo cmake WITH_SIMD=OFF ENABLE_STATIC=OFF WITH_TURBOJPEG=OFF
libdeflate plain libdeflate deflate libdeflate.h lib/*.c lib/x86/*.c
bzip2 plain bzip2 bz2 bzlib.h blocksort.c huffman.c crctable.c randtable.c @(|de)compress.c bzlib.c
nettle configure --disable-public-key --disable-assembler --disable-openssl --disable-documentation
libogg cmake BUILD_SHARED_LIBS=OFF INSTALL_DOCS=OFF
libsoxr cmake BUILD_TESTS=OFF WITH_OPENMP=OFF WITH_LSR_BINDINGS=OFF
pixman meson mmx=disabled openmp=disabled gtk=disabled libpng=disabled tests=disabled
cairo configure --enable-win32 --enable-gobject --disable-xlib --disable-xcb --disable-ft \
  --disable-fc --disable-interpreter --disable-trace ax_cv_c_float_words_bigendian=no \
  lt_cv_deplibs_check_method=pass_all
tiff cmake ld-version-script=OFF cxx=OFF tiff-tools=OFF tiff-tests=OFF tiff-contrib=OFF \
  tiff-docs=OFF libdeflate=OFF lzma=OFF
gdk-pixbuf meson builtin_loaders=all relocatable=true gio_sniffing=false man=false tests=false \
  installed_tests=false introspection=disabled
libepoxy meson glx=no egl=no x11=false tests=false
harfbuzz plain harfbuzz harfbuzz src/hb*.h src/harfbuzz.cc -DHAVE_GDI -DHAVE_GLIB
fribidi meson docs=false
graphene meson introspection=disabled tests=false installed_tests=false
pango1.0 meson introspection=disabled fontconfig=disabled freetype=disabled xft=disabled \
  libthai=disabled
gtk4 meson x11-backend=false wayland-backend=false media-ffmpeg=disabled media-gstreamer=disabled \
  print-cups=disabled vulkan=disabled introspection=disabled demos=false build-examples=false \
  build-tests=false
libadwaita-1 meson vapi=false introspection=disabled tests=false examples=false
libxml2 cmake LIBXML2_WITH_ICONV=OFF LIBXML2_WITH_LZMA=OFF LIBXML2_WITH_ZLIB=OFF \
  LIBXML2_WITH_PYTHON=OFF LIBXML2_WITH_HTTP=OFF LIBXML2_WITH_FTP=OFF LIBXML2_WITH_TESTS=OFF \
  LIBXML2_WITH_PROGRAMS=OFF
gtksourceview5 meson vapi=false introspection=disabled
libsdl2 cmake SDL_STATIC=OFF SDL_TEST=OFF SDL_RENDER=OFF SDL_HIDAPI=OFF
libvorbis cmake BUILD_SHARED_LIBS=OFF
flac cmake BUILD_SHARED_LIBS=OFF BUILD_CXXLIBS=OFF BUILD_PROGRAMS=OFF BUILD_EXAMPLES=OFF \
  BUILD_DOCS=OFF INSTALL_MANPAGES=OFF WITH_STACK_PROTECTOR=OFF WITH_FORTIFY_SOURCE=OFF WITH_ASM=OFF
opus configure --disable-shared --enable-static --disable-stack-protector --disable-hardening \
  --disable-doc --disable-extra-programs --disable-intrinsics --disable-rtcd
libsndfile cmake BUILD_PROGRAMS=OFF BUILD_EXAMPLES=OFF ENABLE_CPACK=OFF ENABLE_MPEG=OFF \
  INSTALL_MANPAGES=OFF
mpg123 configure --with-cpu=x86-64 --with-audio=dummy
xz-utils configure --disable-xz --disable-xzdec --disable-lzmadec --disable-lzmainfo \
  --disable-scripts --disable-doc --disable-nls --disable-threads
game-music-emu cmake ENABLE_UBSAN=OFF
curl cmake CURL_USE_SCHANNEL=ON BUILD_CURL_EXE=OFF CURL_USE_LIBSSH2=OFF CURL_USE_LIBPSL=OFF \
  CURL_DISABLE_LDAP=ON USE_LIBIDN2=OFF ENABLE_MANUAL=OFF ENABLE_UNICODE=ON
zdbsp cmake BUILD_SHARED_LIBS=OFF
fluidsynth cmake enable-dbus=OFF enable-network=OFF enable-readline=OFF enable-sdl2=OFF \
  enable-openmp=OFF enable-dsound=OFF enable-wasapi=OFF enable-waveout=OFF enable-winmidi=OFF
libopenmpt plain libopenmpt openmpt libopenmpt/libopenmpt*.h \
  @(common|soundlib|sounddsp)/*.cpp soundlib/plugins/*.cpp soundlib/plugins/dmo/*.cpp \
  libopenmpt/libopenmpt_@(c|cxx|impl|ext_impl).cpp -DLIBOPENMPT_BUILD -std=c++17 -Isrc -Icommon \
  -Ibuild/svn_version
ROWS
}

mkdir -p "$1"
cache=$(readlink -f "$1")
shift
prefix=$cache/prefix
host=x86_64-w64-mingw32
jobs=${JOBS:-$(nproc)}
apt=(apt-get -qq -o "Dir::Etc::SourceList=$cache/apt/sources.list" -o Dir::Etc::SourceParts=-
  -o "Dir::State::Lists=$cache/apt/lists" -o "Dir::Cache=$cache/apt" -o APT::Sandbox::User="$(id -un)")
export CFLAGS="${OPTIMIZE:--O2} -w" CXXFLAGS="${OPTIMIZE:--O2} -w" LDFLAGS=-L$prefix/lib
export CPPFLAGS="-I$prefix/include" PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig

prepare_gettext() {
  cd gettext-runtime
  make_options=(-C intl)
}
prepare_glib2.0() {
  skip po
  # Or each run of lump would start by reading the registry's list of programs.
  sed -i '/gio_win32_appinfo_init (FALSE);/d' gio/giomodule.c
}
prepare_nettle() { make_options=(libnettle-8.dll SUBDIRS=); }
prepare_libsoxr() { describe soxr 0.1.3 "" -lsoxr; }
prepare_cairo() {
  # Once optimised, it would need a library for its checks of buffers.
  sed -i 's/-Wp,-D_FORTIFY_SOURCE=2//' configure
  echo 'SUBDIRS = src util' >>Makefile.in
  echo 'SUBDIRS = cairo-gobject' >>util/Makefile.in
}
prepare_gdk-pixbuf() { skip po thumbnailer; }
prepare_harfbuzz() {
  headers=harfbuzz
  read -ra link <<<"-lgdi32 $(pkg-config --libs glib-2.0)"
  CXXFLAGS+=" $(pkg-config --cflags glib-2.0)"
}
prepare_fribidi() { skip bin test; }
prepare_pango1.0() { skip tests utils examples tools; }
prepare_gtk4() {
  skip po tools docs/reference
  # It centres a dialog by a size that it has not learned yet, and so puts its corner in the middle.
  sed -i '/Center on transient parent/,/SetWindowPos/ {
    s/_gdk_win32_adjust_client_rect (GDK_SURFACE (owner),/GetWindowRect (GDK_SURFACE_HWND (owner),/
    s/_gdk_win32_adjust_client_rect (window,/GetWindowRect (GDK_SURFACE_HWND (window),/
  }' gdk/win32/gdksurface-win32.c
  precompile gtk static_library gtk config.h gtk/gtk.h
}
prepare_libadwaita-1() {
  skip po
  precompile src library adwaita- config.h gtk/gtk.h
}
prepare_gtksourceview5() {
  skip po tests testsuite
  precompile gtksourceview static_library '' config.h gtk/gtk.h
}
# As with cairo.
prepare_opus() { CPPFLAGS+=" -D_FORTIFY_SOURCE=0"; }
prepare_libsndfile() { CFLAGS+=" -DFLAC__NO_DLL"; }
# Our main() stays ours.
# shellcheck disable=SC2016  # pkg-config fills this in
prepare_libsdl2() { sed -i 's/@SDL_CFLAGS@//; s/^Libs:.*/Libs: -L${libdir} -lSDL2/' sdl2.pc.in; }
prepare_zdbsp() {
  LDFLAGS+=" -mwindows" # so that it opens no console
  sed -i 's/^if( WIN32 )/if( FALSE )/; s|/zdbsp"|/zdbsp.exe"|' CMakeLists.txt # nor its map viewer
}
prepare_curl() {
  # Debian's last two patches make its builds for other TLS libraries.
  local patch
  for patch in $(tac .pc/applied-patches | grep -iE 'gnutls.patch|nss.patch'); do
    patch -Rp1 <"debian/patches/$patch"
  done
}
prepare_libopenmpt() {
  headers=libopenmpt
  # shellcheck disable=SC2086  # several flags
  $host-g++-posix $CXXFLAGS -DLIBOPENMPT_BUILD -std=c++17 -I. -Isrc -Icommon common/stdafx.h
}

# skip FOLDER…: leaves these out of a Meson project.
skip() {
  local folder
  for folder in "$@"; do : >"$folder/meson.build"; done
}

# precompile FOLDER FUNCTION NAME HEADER…: the library there parses these headers only once.
precompile() {
  mkdir "$1/pch"
  printf '#include <%s>\n' "${@:4}" >"$1/pch/common.h"
  perl -0pi -e "s|(\\b$2\\(\\s*'?\\Q$3\\E.*?)(?=dependencies ?:)|\$1c_pch: 'pch/common.h', |s" "$1/meson.build"
}

build_meson() {
  env -u CFLAGS -u CXXFLAGS -u LDFLAGS -u CPPFLAGS -u PKG_CONFIG_LIBDIR \
    meson setup _build --cross-file "$cache/cross.ini" --prefix "$prefix" --libdir lib \
    --buildtype plain --wrap-mode nodownload "-Dc_args=$CFLAGS $CPPFLAGS" \
    "-Dcpp_args=$CXXFLAGS $CPPFLAGS" "${@/#/-D}"
  ninja -C _build -j "$jobs"
  meson install -C _build --no-rebuild
}

build_cmake() {
  CFLAGS+=" $CPPFLAGS" CXXFLAGS+=" $CPPFLAGS" cmake -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_SYSTEM_PROCESSOR=x86_64 -DCMAKE_C_COMPILER=$host-gcc-posix \
    -DCMAKE_CXX_COMPILER=$host-g++-posix -DCMAKE_RC_COMPILER=$host-windres \
    "-DCMAKE_FIND_ROOT_PATH=$prefix;/usr/$host" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY \
    "-DCMAKE_INSTALL_PREFIX=$prefix" "-DCMAKE_INSTALL_LIBDIR:PATH=$prefix/lib" \
    -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=ON -DBUILD_TESTING=OFF "${@/#/-D}"
  ninja -C _build -j "$jobs" install
}

build_configure() {
  # Debian's patches change the dates, which would set off automake.
  local still=({ACLOCAL,AUTOCONF,AUTOMAKE,AUTOHEADER,MAKEINFO}"=:")
  find . -exec touch -hr configure {} +
  ./configure --host=$host "--prefix=$prefix" "--libdir=$prefix/lib" --disable-static \
    --disable-dependency-tracking CC=$host-gcc-posix CXX=$host-g++-posix "$@"
  make -j "$jobs" "${still[@]}" "${make_options[@]}"
  make "${still[@]}" "${make_options[@]}" install
}

# build_plain PKG-CONFIG-NAME LIBRARY FILE-OR-FLAG…: for those that need no more than a compiler.
build_plain() {
  local word sources=() flags=() compiler=$host-gcc-posix options=$CFLAGS
  mkdir -p "$prefix/include/$headers"
  # shellcheck disable=SC2068  # the row holds patterns
  for word in ${@:3}; do
    case $word in
      -*) flags+=("$word") ;;
      *.h) cp "$word" "$prefix/include/$headers" ;;
      *.c) sources+=("$word") ;;
      *) sources+=("$word") compiler=$host-g++-posix options=$CXXFLAGS ;;
    esac
  done
  # shellcheck disable=SC2086  # several flags
  printf '%s\n' "${sources[@]}" | xargs -P "$jobs" -I{} $compiler $options -I. "${flags[@]}" -c {} -o {}.o
  $compiler -shared -o "$prefix/bin/lib$2.dll" "${sources[@]/%/.o}" "${link[@]}" \
    -Wl,--export-all-symbols "-Wl,--out-implib,$prefix/lib/lib$2.dll.a"
  describe "$1" "$(dpkg-parsechangelog -S Version | sed 's/.*://; s/[-+].*//')" \
    "-I$prefix/include/$headers" "-l$2"
}

# describe NAME VERSION CFLAGS LIBS: tells pkg-config of a library.
describe() {
  printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: -I%s %s\nLibs: -L%s %s\n' \
    "$1" "$1" "$2" "$prefix/include" "$3" "$prefix/lib" "$4" >"$PKG_CONFIG_LIBDIR/$1.pc"
}

set_up() {
  mkdir -p "$cache"/{apt/lists/partial,sources,built,logs} "$prefix"/{bin,icons,include,lib/pkgconfig}
  # windows.h needs none of the newer instructions, whose declarations double its cost.
  echo '#include <emmintrin.h>' >"$prefix/include/x86intrin.h"
  describe zlib 1.2.13 '' -lz
  local tool
  {
    echo "[binaries]"
    echo "c = '$host-gcc-posix'"
    echo "cpp = '$host-g++-posix'"
    for tool in ar strip windres objcopy ld; do echo "$tool = '$host-$tool'"; done
    echo "pkgconfig = 'pkg-config'"
    for tool in glib-{compile-resources,compile-schemas,mkenums,genmarshal} gdbus-codegen; do
      echo "$tool = '$tool'"
    done
    printf '%s\n' "[properties]" "needs_exe_wrapper = true" "pkg_config_libdir = '$PKG_CONFIG_LIBDIR'" \
      "[built-in options]" "c_args = ['$CPPFLAGS']" "c_link_args = ['$LDFLAGS']" \
      "cpp_link_args = ['$LDFLAGS']" "[host_machine]" "system = 'windows'" "cpu_family = 'x86_64'" \
      "cpu = 'x86_64'" "endian = 'little'"
  } >"$cache/cross.ini"
}

# unpack PACKAGE: into the current folder, with Debian's patches unless the mirror lacks them.
unpack() {
  local found=("$cache/sources/$1"_*.orig.tar.*)
  if ((${#found[@]} == 0)); then
    # shellcheck disable=SC2016  # apt fills these in
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' \
      'Identifier: Packages' | sort -u >"$cache/apt/sources.list"
    "${apt[@]}" update
    (cd "$cache/sources" && "${apt[@]}" source --download-only "$1") || true
  fi
  found=("$cache/sources/$1"_*.@(debian.tar.*|diff.gz))
  if ((${#found[@]})); then
    dpkg-source --no-check --no-copy -x "$cache/sources/$1"_*.dsc source
  else
    mkdir source
    tar -xf "$cache/sources/$1"_*.orig.tar.@(gz|xz|bz2) -C source --strip-components=1
  fi
}

# build PACKAGE BUILDER ARGUMENT…
build() {
  local make_options=() link=() headers='' licences=$prefix/licences/$1
  rm -rf "$cache/work/$1"
  mkdir -p "$cache/work/$1" "$licences"
  cd "$cache/work/$1"
  unpack "$1"
  cd source
  cp -rL @(COPYING|LICEN[CS]E)* debian/copyrigh[t] "$licences"
  # The bundle needs these as PNG, since nothing in it reads SVG.
  find . -regextype egrep -regex '\./(gtk|src|data|gtksourceview)/icons/.*-symbolic.svg' -exec cp -t "$prefix/icons" {} +
  if declare -F "prepare_$1"; then "prepare_$1"; fi
  "build_$2" "${@:3}"
  rm -rf "$cache/work/$1"
}

# Writing these files again would set off a new build of the product.
[[ $cache/cross.ini -nt $0 ]] || set_up
# shellcheck disable=SC2162  # a backslash continues a row
while read -a row; do
  package=${row[0]}
  [[ $# == 0 || " $* " == *" $package "* ]] || continue
  recipe="${row[*]}$(declare -f "prepare_$package" || true)"
  [[ ! -f $cache/built/$package || $(<"$cache/built/$package") != "$recipe" ]] || continue
  echo "Building $package; its log is $cache/logs/$package"
  (build "${row[@]}") >"$cache/logs/$package" 2>&1 </dev/null
  echo "$recipe" >"$cache/built/$package"
done < <(recipes)
