po_dir = meson.project_source_root() / 'po'

desktop_entry = i18n.merge_file(
  type: 'desktop',
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  po_dir: po_dir,
  install: true,
  install_dir: get_option('datadir') / 'applications',
)

metainfo = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: get_option('datadir') / 'metainfo',
)

mime_types = i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: get_option('datadir') / 'mime' / 'packages',
)

# Refreshes the caches that GSettings, launchers and file managers read, except under DESTDIR.
gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache',
                                      required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
)

if get_option('tests')
  desktop_file_validate = find_program('desktop-file-validate', required: false, disabler: true)
  test('desktop-entry', desktop_file_validate, args: desktop_entry, suite: 'data')

  test('mime-types', find_program('python3'),
    args: ['-B', files('../../tests/data/test_mime.py')],
    env: {'ANEMO_MIME': mime_types.full_path(), 'ANEMO_DESKTOP': desktop_entry.full_path(),
          'ANEMO_METAINFO': metainfo.full_path()},
    depends: [mime_types, desktop_entry, metainfo], suite: 'data',
  )

  appstreamcli = find_program('appstreamcli', required: false)
  if appstreamcli.found()
    options = ['--no-net', '--explain']
    if appstreamcli.version().version_compare('>= 1.0')
      # The project has no homepage.
      options += '--override=url-homepage-missing=info'
    endif
    test('metainfo', appstreamcli, args: ['validate', options, metainfo], suite: 'data')
  endif
endif
