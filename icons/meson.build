if get_option('gui')
  hicolor = get_option('datadir') / 'icons' / 'hicolor'
  install_data(app_id + '.svg', install_dir: hicolor / 'scalable' / 'apps')
  install_data(app_id + '-symbolic.svg', install_dir: hicolor / 'symbolic' / 'apps')
endif
