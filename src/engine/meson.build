core_sources += files(
  'compare.c',
  'engine.c',
  'filter.c',
  'report.c',
  'runs.c',
)
