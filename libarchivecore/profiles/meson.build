# Each is a folder that defines ac_game_NAME, for itself and for its relatives. Menus list them in
# this order. The first is the default, and the last stands for no game.
games = ['srb2', 'kart', 'ringracers', 'doom', 'quake', 'none']
relatives = {'doom': ['vanilla', 'heretic', 'gzdoom', 'hexen', 'strife']}

declared = []
listed = []
foreach folder : games
  subdir(folder)
  foreach game : [folder] + relatives.get(folder, [])
    declared += f'ac_game_@game@'
    listed += f'&ac_game_@game@'
  endforeach
endforeach

# The games' built-in names.
foreach folder : ['srb2', 'kart', 'ringracers']
  core_sources += import('gnome').compile_resources(f'ac-@folder@-words',
    folder / 'words/words.gresource.xml',
    source_dir: folder / 'words',
    c_name: f'ac_@folder@_words',
    export: true, # MinGW has no hidden symbols
  )
endforeach

core_sources += configure_file(
  input: 'ac-games.c.in',
  output: 'ac-games.c',
  configuration: {'DECLARED': ', '.join(declared), 'LISTED': ', '.join(listed)},
)
