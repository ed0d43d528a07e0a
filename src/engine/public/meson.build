public_sources = files(
  'across-runs.c',
  'dataset.c',
  'frame.c',
  'library.c',
  'outcome.c',
  'settings.c',
)

# It exports what anemo.h declares, and nothing of the core.
public_library = shared_library('anemo', public_sources,
  dependencies: core_dep,
  link_args: '-Wl,--exclude-libs,ALL',
  soversion: 0,
  install: true,
)
install_headers('anemo.h', subdir: 'anemo')

public_gir = gnome.generate_gir(public_library,
  sources: [public_sources, 'anemo.h'],
  namespace: 'Anemo',
  nsversion: '0',
  includes: 'Gio-2.0',
  header: 'anemo/anemo.h',
  extra_args: '--quiet',
  fatal_warnings: get_option('werror'),
  install: true,
)
