core_sources += files(
  'detail-tables.c',
  'event-table.c',
  'layer-options.c',
  'layer-tables.c',
  'layering.c',
  'layers.c',
  'pivot.c',
  'preset-parser.c',
  'preset.c',
  'true-overlap.c',
)
core_sources += gnome.compile_resources('preset-resources', 'presets.gresource.xml',
  c_name: 'anemo_presets',
)
install_subdir('presets', install_dir: get_option('datadir') / 'anemo')
