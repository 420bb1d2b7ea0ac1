# A translation is LANGUAGE.po in this folder, named in LINGUAS. `./dev pot` writes its template.
i18n.gettext(meson.project_name(), preset: 'glib')
