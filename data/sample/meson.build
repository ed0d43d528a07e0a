log_generator = executable('generate-log',
  'llm.c',
  'log.c',
  'main.c',
  'pipeline.c',
  'stress.c',
  include_directories: include_directories('..'),
  dependencies: dependency('glib-2.0', include_type: 'system'),
)

trace_generator = executable('generate-trace', 'trace.c',
  dependencies: [
    dependency('glib-2.0', include_type: 'system'),
    meson.get_compiler('c').find_library('m', required: false),
  ],
)

kineto_generator = executable('generate-kineto', 'kineto.c',
  dependencies: dependency('glib-2.0', include_type: 'system'),
)
