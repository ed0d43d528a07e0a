core_sources += files(
  'anomalies.c',
  'census.c',
  'charts.c',
  'describe-logs.c',
  'describe-trace.c',
  'population.c',
  'scores.c',
  'words.c',
)
