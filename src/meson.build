# Everything but the two front ends. A folder includes only from the folders listed before it.
src_include = include_directories('.')
core_sources = []

subdir('model')
subdir('stats')
subdir('readers')
subdir('analyses')
subdir('charts')
subdir('writers')
subdir('capture')
subdir('engine')

core_library = static_library('anemo-core', core_sources,
  include_directories: src_include,
  dependencies: core_deps,
)
core_dep = declare_dependency(
  link_with: core_library,
  include_directories: src_include,
  dependencies: core_deps,
)

subdir('cli')
if get_option('gui')
  subdir('app')
endif
