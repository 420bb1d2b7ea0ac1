project('lumpsmith', 'c',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')

app_id = 'org.lumpsmith.Lumpsmith'
is_windows = host_machine.system() == 'windows'
# So that the installed programs find the library under any prefix. Windows looks beside them.
library_rpath = get_option('prefix') / (is_windows ? get_option('bindir') : get_option('libdir') / 'lumpsmith')
plugin_dir = library_rpath / 'plugins'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="lumpsmith"',
  '-DLUMPSMITH_VERSION="@0@"'.format(meson.project_version()),
  '-DLUMPSMITH_APP_ID="@0@"'.format(app_id),
  '-DLUMPSMITH_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DLUMPSMITH_PLUGIN_DIR="@0@"'.format(plugin_dir),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wvla',
  ),
  language: 'c',
)

if is_windows
  add_project_arguments('-include', meson.project_source_root() / 'libarchivecore/model/ac-os-win32-libc.h', language: 'c')
endif

# As system headers, so that warnings and lint speak of our code only.
libraries = {}
foreach name, version : {
  'gio-2.0': '>= 2.74',
  'gmodule-no-export-2.0': '>= 2.74',
  'libdeflate': '>= 1.14',
  'zlib': '>= 1.2',
  'libpng': '>= 1.6',
  'libjpeg': '>= 2.1',
  'gdk-pixbuf-2.0': '>= 2.42',
  'sndfile': '>= 1.1',
  'liblzma': '>= 5.2',
  'libmpg123': '>= 1.27',
  'ogg': '>= 1.3',
  'soxr': '>= 0.1.3',
  'nettle': '>= 3.8',
  'cairo': '>= 1.16',
  'libcurl': '>= 7.87',
  'libopenmpt': '>= 0.6',
  'libgme': '>= 0.6',
  'fluidsynth': '>= 2.3',
  'gtk4': '>= 4.8',
  'libadwaita-1': '>= 1.2',
  'gtksourceview-5': '>= 5.6',
  'sdl2': '>= 2.26',
}
  libraries += {name: dependency(name, version: version, include_type: 'system')}
endforeach
libraries += {'bz2': cc.find_library('bz2'), 'm': cc.find_library('m', required: false)}

subdir('libarchivecore')
subdir('data')
subdir('docs')
subdir('app')
if not is_windows
  subdir('data/shell')
endif
subdir('po')
alias_target('editor', lumpsmith, lump, lump_lsp, plugins)
if get_option('tests')
  subdir('tests')
endif
