widget_fixture = static_library('widget-fixture', 'fixture.c',
  dependencies: [support_dep, adwaita_dep],
)

widget_env = test_env
widget_env.set('GDK_BACKEND', 'x11')
widget_env.set('GDK_DEBUG', 'gl-disable')
widget_env.set('GSK_RENDERER', 'cairo')
widget_env.set('GTK_A11Y', 'test')
widget_env.set('GTK_USE_PORTAL', '0')

foreach name : ['chart-view', 'result-view', 'save-dialog', 'table-view']
  program = executable('test-widgets-@0@'.format(name), 'test-@0@.c'.format(name),
    link_with: [widget_fixture, app_library],
    dependencies: [support_dep, adwaita_dep],
  )
  test(name, program, suite: 'widgets', env: widget_env, protocol: 'tap', timeout: 120)
endforeach
