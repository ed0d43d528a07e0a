core_sources += files(
  'pacer.c',
)
