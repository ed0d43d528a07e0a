adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')

subdir('widgets')
