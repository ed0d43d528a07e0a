# The pages are filled from the programs' own help, so a cross build has none.
manuals = []
programs = {'anemo-cli': cli_program}
if get_option('gui')
  programs += {'anemo': anemo}
endif

foreach name, program : meson.can_run_host_binaries() ? programs : {}
  manuals += custom_target(name + '-manual',
    input: ['fill-page.py', name + '.1.in'],
    output: name + '.1',
    command: [find_program('python3'), '@INPUT@', program, meson.project_version(), '@OUTPUT@'],
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach
