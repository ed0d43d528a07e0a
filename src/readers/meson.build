core_sources += files(
  'loader.c',
  'origin.c',
  'source.c',
  'text-repair.c',
)
