# `meson compile anemo-pot` extracts the strings of the files in POTFILES.
i18n.gettext('anemo', preset: 'glib')
