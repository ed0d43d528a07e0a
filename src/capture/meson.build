core_sources += files(
  'fresh-file.c',
  'java-options.c',
  'listener.c',
  'pacer.c',
  'reception.c',
  'recorder.c',
)
