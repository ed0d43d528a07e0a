foreach name : ['help', 'preferences', 'state']
  program = executable('test-app-' + name, 'test-@0@.c'.format(name),
    dependencies: [app_dep, support_dep],
  )
  test(name, program, suite: 'app', env: test_env, protocol: 'tap', timeout: 120,
       depends: compiled_schema)
endforeach

shell_test = executable('test-app-shell', 'test-shell.c',
  link_with: widget_fixture,
  dependencies: [app_dep, support_dep],
)
test('shell', on_own_display, args: shell_test, suite: 'app', env: widget_env, protocol: 'tap',
     timeout: 240, depends: compiled_schema)

# pyatspi comes with the distribution's Python, which need not be the first on the path.
system_python = find_program('/usr/bin/python3', 'python3', required: false, disabler: true)
# It does without test_env, whose fatal warnings would hit libatspi in the driver itself.
foreach name : ['window', 'live', 'runs', 'accessibility']
  test(name, on_own_display,
    args: [system_python.full_path(), '-B', files('test_@0@.py'.format(name)), anemo, sample_log],
    depends: compiled_schema,
    suite: 'app',
    protocol: 'tap',
    timeout: 400,
    priority: 1, # the longest start first
  )
endforeach
