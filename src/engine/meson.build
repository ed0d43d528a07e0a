core_sources += files(
  'compare.c',
  'engine.c',
  'filter.c',
  'report.c',
  'runs.c',
  'scaling.c',
  'size-names.c',
  'sizes.c',
  'split.c',
)
