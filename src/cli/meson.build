module_dir = get_option('prefix') / get_option('libdir') / 'anemo'

cli_program = executable('anemo-cli',
  files(
    'arguments.c',
    'choose.c',
    'commands.c',
    'compare-command.c',
    'compare-input.c',
    'convert-command.c',
    'destination.c',
    'follow.c',
    'help.c',
    'input.c',
    'listen-command.c',
    'live-screen.c',
    'main.c',
    'messages.c',
    'preset-command.c',
    'progress.c',
    'ranks.c',
    'record-command.c',
    'recording.c',
    'report-command.c',
    'result-flags.c',
    'scaling-command.c',
    'signal-relay.c',
    'terminal-stream.c',
    'view-command.c',
  ),
  c_args: '-DANEMO_MODULEDIR="@0@"'.format(module_dir),
  dependencies: [core_dep, dependency('dl')],
  install: true,
)

# Apart from the program, which loads it under a launcher and so runs where no MPI is installed.
mpi_dep = dependency('mpi', language: 'c', required: get_option('mpi'), include_type: 'system')
if mpi_dep.found()
  mpi_module = shared_module('anemo-mpi', 'mpi-module.c',
    name_prefix: '',
    include_directories: src_include,
    dependencies: [dependency('glib-2.0', include_type: 'system'), mpi_dep],
    install: true,
    install_dir: module_dir,
  )
endif
