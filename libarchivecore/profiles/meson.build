# Each is a folder that defines ac_game_NAME. Menus list them in this order. The first is the
# default, and the last stands for no game.
games = ['srb2', 'kart', 'ringracers', 'doom', 'quake', 'none']

declared = []
listed = []
foreach game : games
  subdir(game)
  declared += f'ac_game_@game@'
  listed += f'&ac_game_@game@'
endforeach

core_sources += configure_file(
  input: 'ac-games.c.in',
  output: 'ac-games.c',
  configuration: {'DECLARED': ', '.join(declared), 'LISTED': ', '.join(listed)},
)
