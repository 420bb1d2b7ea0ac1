# Each is a folder that defines ac_game_NAME. Menus list them in this order.
games = ['srb2', 'kart', 'doom', 'quake']

foreach game : games
  subdir(game)
endforeach
