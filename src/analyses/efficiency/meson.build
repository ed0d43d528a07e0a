core_sources += files(
  'clocks.c',
  'cohort.c',
  'edges.c',
  'efficiency.c',
  'meetings.c',
  'replay.c',
  'tables.c',
  'windows.c',
  'words.c',
)
