# `meson compile anemo-pot` extracts the strings of the files in POTFILES.
catalogues = i18n.gettext('anemo', preset: 'glib')[0]
