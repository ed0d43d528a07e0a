core_sources += files(
  'csv-name.c',
  'loader.c',
  'origin.c',
  'source.c',
  'text-repair.c',
)
