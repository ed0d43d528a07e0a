core_sources += files(
  'change-points.c',
  'describe.c',
  'growth.c',
  'histogram.c',
  'inference.c',
  'robust.c',
  'spans.c',
  'trend.c',
)
