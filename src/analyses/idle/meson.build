core_sources += files(
  'blame.c',
  'idle-tables.c',
  'idle.c',
  'usage.c',
)
