python.install_sources('anemo/__init__.py', 'anemo/_frames.py', 'anemo/py.typed',
  subdir: 'anemo',
  pure: true,
)

python_env = environment()
python_env.prepend('PYTHONPATH', meson.current_source_dir())
python_env.prepend('LD_LIBRARY_PATH', meson.project_build_root() / 'src/engine/public')
meson.add_devenv(python_env)
