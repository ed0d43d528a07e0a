test('generator',
  executable('test-sample-generator', 'test-generator.c', dependencies: support_dep),
  args: log_generator, suite: 'sample', env: test_env, protocol: 'tap',
)
