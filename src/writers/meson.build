core_sources += files(
  'output.c',
)
