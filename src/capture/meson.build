core_sources += files(
  'follower.c',
  'fresh-file.c',
  'growing-log.c',
  'java-options.c',
  'listener.c',
  'pacer.c',
  'reception.c',
  'recorder.c',
  'tail-file.c',
  'tail-remote.c',
  'tail.c',
)
