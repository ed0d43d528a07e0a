# Reading it makes Meson set up again when a language is added.
import('fs').read('LINGUAS')

# `meson compile anemo-pot` extracts the strings of the files in POTFILES.
catalogues = i18n.gettext('anemo', preset: 'glib')[0]

# Reading the list makes a build folder notice a new language.
import('fs').read('LINGUAS')
