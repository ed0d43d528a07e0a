core_sources += files(
  'alignment.c',
  'change-points.c',
  'clusters.c',
  'describe.c',
  'growth.c',
  'histogram.c',
  'inference.c',
  'pca.c',
  'robust.c',
  'spans.c',
  'trend.c',
)
