core_sources += files(
  'engine.c',
  'filter.c',
  'report.c',
  'runs.c',
)
