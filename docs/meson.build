manual = custom_target('manual',
  output: 'manual.html',
  depfile: 'manual.d',
  command: [find_program('make-manual.sh'), find_program('lowdown'), '@OUTPUT@', '@DEPFILE@'],
)
