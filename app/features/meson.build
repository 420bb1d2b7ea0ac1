# Each is a folder that defines ls_NAME_feature. Menus list their items in this order.
features = [
  'browser',
  'hex',
  'picture',
  'sprite',
  'character',
  'texture',
  'template',
  'sound',
  'play',
  'text',
  'search',
  'places',
  'map',
  'levels',
  'convert',
  'problems',
  'references',
  'mesh',
  'hooks',
  'compare',
  'release',
  'overview',
  'help',
]

foreach feature : features
  subdir(feature)
endforeach
