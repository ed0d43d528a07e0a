core_sources += files(
  'fresh-file.c',
  'java-options.c',
  'listener.c',
  'follower.c',
  'growing-log.c',
  'pacer.c',
  'tail.c',
  'tail-file.c',
  'tail-remote.c',
  'reception.c',
  'recorder.c',
)
