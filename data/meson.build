subdir('sample')

sample_log = custom_target('sample-log',
  output: 'synthetic-sample.log',
  command: [log_generator, 'pipeline'],
  capture: true,
  build_by_default: true,
)

if get_option('gui')
  subdir('desktop')
endif
