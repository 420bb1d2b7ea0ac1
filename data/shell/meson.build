man_dir = get_option('mandir') / 'man1'

# The commands and their options come from the program, so the page cannot fall behind it.
lump_man_page = custom_target('lump.1',
  input: 'lump.1.in',
  output: 'lump.1',
  command: [find_program('make-man-page.sh'), '@INPUT@', lump],
  capture: true,
  install: true,
  install_dir: man_dir,
)
install_data('lumpsmith.1', install_dir: man_dir)
install_data('lump.bash',
  rename: 'lump',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)
