foreach name : ['preferences', 'state']
  program = executable('test-app-' + name, 'test-@0@.c'.format(name),
    dependencies: [app_dep, support_dep],
  )
  test(name, program, suite: 'app', env: test_env, protocol: 'tap', timeout: 120,
       depends: compiled_schema)
endforeach
