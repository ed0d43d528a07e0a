core_sources += files(
  'analysis.c',
)
