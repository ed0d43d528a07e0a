library_folder = meson.project_build_root() / 'src/engine/public'

test('bindings', python,
  args: ['-B', files('test_bindings.py')],
  suite: 'python', depends: [public_gir, cli_program, trace_generator, sample_log], timeout: 240,
  env: {
    'ANEMO_BUILD_DIR': meson.project_build_root(),
    'GI_TYPELIB_PATH': library_folder,
    'LD_LIBRARY_PATH': library_folder,
    'PYTHONPATH': meson.project_source_root() / 'src/python',
  },
)
