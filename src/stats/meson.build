core_sources += files(
  'change-points.c',
  'describe.c',
  'histogram.c',
  'robust.c',
  'trend.c',
)
